# The guard lifts with its last user. The step waits until both are gone.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
delete:
  - {apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Service, name: {{ .Namespace }}}
  - {apiVersion: v1, kind: Secret, name: openstack-clouds}
