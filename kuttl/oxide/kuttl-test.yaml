apiVersion: kuttl.dev/v1beta1
kind: TestSuite
testDirs: [kuttl/oxide]
parallel: 8
timeout: 900
suppress: [events]
