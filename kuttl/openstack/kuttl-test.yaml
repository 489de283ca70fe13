apiVersion: kuttl.dev/v1beta1
kind: TestSuite
testDirs: [kuttl/openstack]
# A suite spends most of its time waiting.
parallel: 24
timeout: 180
suppress: [events]
