apiVersion: pcd.keelson.dev/v1alpha1
kind: ClusterBlueprint
metadata: {name: region}
spec:
  cloudCredentialsRef: {secretName: openstack-clouds, cloudName: pcd}
  managedOptions: {onDelete: delete}
  resource:
    storageBackends:
      filer:
        filer-a: {driver: NFS, config: {nfs_mount_points: "192.0.2.20:/a"}}
        filer-b: {driver: NFS, config: {nfs_mount_points: "192.0.2.20:/b"}}
