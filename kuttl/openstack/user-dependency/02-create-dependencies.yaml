apiVersion: v1
kind: Secret
metadata: {name: password}
stringData: {password: first-password}
