apiVersion: kuttl.dev/v1beta1
kind: TestSuite
testDirs: [kuttl/ovirt]
parallel: 12
timeout: 300
suppress: [events]
# Draining a namespace costs more than most suites, so those that are about it do it themselves.
skipDelete: true
