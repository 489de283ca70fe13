apiVersion: v2
name: keelson
description: A Kubernetes operator for OpenStack, Platform9 PCD, Oxide and oVirt
type: application
# `make generate` sets both from Cargo.toml.
version: 0.1.0
appVersion: 0.1.0
keywords: [openstack, pcd, oxide, ovirt, cluster-api]
