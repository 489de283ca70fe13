apiVersion: v2
name: fleet
description: Turns a JSON list into oVirt VMs with their disks, NICs, tags and affinity groups
version: 0.1.0
