# The interface's ID is that of a port which joins the router to the subnet.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/import-by-id routerinterface/kuttl-routerinterface-minimal interface Port
