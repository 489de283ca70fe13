# An edit that could only be ignored, or would orphan something, is refused.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      id=$(create_group no-such-group allow)
      running group
      ../../lib/refuses oxidemachine/group nCPUs '{"nCPUs": 4}'
      ../../lib/refuses oxidecluster/demo project '{"project": "other"}'
      ../../lib/refuses oxidemachine/group ipPool '{"ipPool": "public"}'
      ../../lib/refuses oxidecluster/demo subnet '{"subnet": "other"}'
      call DELETE "v1/anti-affinity-groups/$id"
      tear_down
