# An instance that only has a machine's name is not the machine's.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      name=capi-$NAMESPACE-b
      id=$(create instances "{name: \"$name\", hostname: \"b\", ncpus: 1, memory: 1073741824, start: false}")
      worker b
      condition oxidemachine/b Ready False AdoptionRequired "$id"
      k delete machine/b
      call DELETE "v1/instances/$id"
