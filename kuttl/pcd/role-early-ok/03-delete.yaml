apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/pcd/calls exactly 4 '^PUT .*/roles/'
  - script: |-
      ../../lib/refuses hostclusterrole/library 'backends is required for the persistent-storage role, and only for it' \
        '{"resource": {"backends": ["filer-a"]}}'
  - script: |-
      ../../lib/refuses hostclusterrole/hypervisor 'hostClusterRef is required for the hypervisor role' \
        '{"resource": {"hostClusterRef": null}}'
  - script: ../../lib/pcd/drain
