apiVersion: v1
kind: Secret
metadata: {name: credential}
stringData: {value: a-long-secret}
