apiVersion: kuttl.dev/v1beta1
kind: TestSuite
testDirs: [kuttl/openstack]
# A suite mostly waits, but kuttl polls each terminating namespace ten times a second. More at once only slows the
# API server down on a small machine.
parallel: 12
timeout: 300
suppress: [events]
commands:
  - command: kuttl/lib/write-credentials kuttl/openstack/credentials.yaml
