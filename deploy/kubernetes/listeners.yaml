# SMTP, IMAP and Socket Mode, as far as they are configured. For SMTP, set SMTP_LISTEN=0.0.0.0:2525.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: throughline-listeners
spec:
  replicas: 2
  selector:
    matchLabels: {app: throughline, role: listeners}
  strategy:
    rollingUpdate: {maxUnavailable: 0}
  template:
    metadata:
      labels: {app: throughline, role: listeners}
    spec:
      terminationGracePeriodSeconds: 60
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app: throughline, role: listeners}
      containers:
        - name: listeners
          image: throughline
          args: [serve, --role, mail, --role, slack]
          envFrom:
            - secretRef: {name: throughline}
          env:
            - {name: HOST, value: 0.0.0.0}
            - {name: PORT, value: "8000"}
            - name: DATABASE_URL
              valueFrom:
                secretKeyRef: {name: throughline, key: DATABASE_URL}
            - name: METRICS_TOKEN
              valueFrom:
                secretKeyRef: {name: throughline, key: METRICS_TOKEN}
          ports:
            - {name: http, containerPort: 8000}
            - {name: smtp, containerPort: 2525}
          startupProbe:
            httpGet: {path: /livez, port: http}
            periodSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet: {path: /livez, port: http}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          lifecycle:
            preStop:  # until the Service has stopped sending it new connections
              exec: {command: [sleep, "5"]}
          resources:
            requests: {cpu: 500m, memory: 400Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: throughline-listeners
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: throughline, role: listeners}
---
apiVersion: v1
kind: Service
metadata:
  name: throughline-smtp
spec:
  selector: {app: throughline, role: listeners}
  ports:
    - {name: smtp, port: 25, targetPort: smtp}
