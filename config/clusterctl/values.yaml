clouds:
  openstack: {enabled: false}
  pcd: {enabled: false}
  ovirt: {enabled: false}
