apiVersion: kuttl.dev/v1beta1
kind: TestSuite
testDirs: [kuttl/oxide]
parallel: 8
# Each suite deletes its clusters. Emptying a namespace is costly, and only `names` has that to show.
skipDelete: true
timeout: 900
suppress: [events]
