apiVersion: kuttl.dev/v1beta1
kind: TestSuite
testDirs: [kuttl/ovirt]
parallel: 12
timeout: 300
suppress: [events]
