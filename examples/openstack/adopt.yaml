# Keelson does not take over a resource just because its name matches: the object waits, and its message
# gives the resource's ID. Put that ID in the annotation, and the resource is updated to match the spec.
apiVersion: openstack.k-orc.cloud/v1alpha1
kind: Network
metadata:
  name: legacy
  annotations:
    keelson.dev/adopt: 0b6c1d52-3e0f-4f7a-8a45-6d9c2b7e1f30
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: openstack}
  # Without this, deleting the object deletes the adopted network.
  managedOptions: {onDelete: detach}
  resource:
    description: Made by hand, managed from here on
