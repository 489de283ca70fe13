apiVersion: kuttl.dev/v1beta1
kind: TestSuite
testDirs: [kuttl/pcd]
parallel: 12
timeout: 300
suppress: [events]
# Each suite ends by emptying its own region. The namespaces go with the sandbox.
skipDelete: true
