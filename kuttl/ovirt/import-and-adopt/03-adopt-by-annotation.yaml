apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ./take '.metadata.annotations["keelson.dev/adopt"] = $id'
