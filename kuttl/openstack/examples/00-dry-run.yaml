# The API server accepts every example, and knows every field in it.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |-
      set -e
      for example in ../../../examples/openstack/*.yaml; do
        ../../lib/apply-example "${example##*/}" --dry-run=server --validate=strict
      done
