# Within its grace period, `failed` is progress.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../../lib/pcd/seed/assignment.yaml]
