# Run with `kubectl create` before each release, with that release's image.
apiVersion: batch/v1
kind: Job
metadata:
  generateName: throughline-migrate-
spec:
  backoffLimit: 3
  ttlSecondsAfterFinished: 86400
  template:
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: migrate
          image: registry.example/throughline:0.1.0
          args: [migrate]
          env:
            - name: DATABASE_URL
              valueFrom:
                secretKeyRef: {name: throughline, key: DATABASE_URL}
          resources:
            requests: {cpu: 100m, memory: 200Mi}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
