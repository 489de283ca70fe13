# The guards lift with their last user. The step waits until all of these are gone.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
delete:
  - {apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Endpoint, name: {{ .Namespace }}}
  - {apiVersion: openstack.k-orc.cloud/v1alpha1, kind: Service, name: {{ .Namespace }}}
