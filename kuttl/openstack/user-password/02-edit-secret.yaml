# Nothing in the status changes, so the assert waits for the login.
apiVersion: v1
kind: Secret
metadata: {name: password}
stringData: {password: second-password}
