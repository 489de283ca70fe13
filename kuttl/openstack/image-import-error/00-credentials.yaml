# The Secret comes first, since an Image that waits for it gets its conditions in another order.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../credentials.yaml]
