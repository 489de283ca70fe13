apiVersion: kuttl.dev/v1beta1
kind: TestStep
apply: [../../lib/seed/public.yaml, ../../lib/seed/private.yaml]
