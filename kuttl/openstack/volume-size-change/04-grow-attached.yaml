# A size that the volume never reached can be taken back.
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Volume
metadata: {name: kuttl-volume-grow}
spec:
  resource: {size: 3}
