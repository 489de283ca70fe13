# So does one that is over the silo's quota. It can be deleted without ever having run.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: |
      . ../../lib/oxide.sh
      call PATCH _sim/settings '{"quotaCpus": 4}'
      worker w
      condition oxidemachine/w Ready False QuotaExceeded 'vCPU Limit Exceeded'
      tear_down
