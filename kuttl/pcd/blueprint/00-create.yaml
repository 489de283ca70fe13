# The text "true" would wedge every host that uses the backend.
apiVersion: kuttl.dev/v1beta1
kind: TestStep
commands:
  - script: ../../lib/pcd/region
---
apiVersion: v1
kind: Secret
metadata: {name: array}
stringData: {password: kuttl-hunter2, thin: "true"}
---
apiVersion: pcd.keelson.dev/v1alpha1
kind: ClusterBlueprint
metadata: {name: region}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  resource:
    dnsDomainName: vms.example.test.
    virtualNetworking: {enabled: true, underlayType: geneve, vnidRange: "3000:3999"}
    vncFloatingIP: 192.0.2.9
    storageBackends:
      san:
        san-a:
          driver: cinder.volume.drivers.san.SanISCSIDriver
          config: {san_ssh_port: "22", use_chap_auth: "true", targets: [z, a]}
          configFrom:
            san_password: {secretName: array, key: password}
            san_thin_provision: {secretName: array, key: thin, format: json}
