apiVersion: ovirt.keelson.dev/v1alpha1
kind: Vm
metadata: {name: plug}
status:
  conditions: [{type: Available, status: "True"}, {type: Progressing, reason: Success}]
  resource: {status: down, memoryMiB: 2048, cpu: {sockets: 2, cores: 2}}
