# Turns for mail and Slack, deliveries, refunds and chores.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: throughline-worker
spec:
  selector:
    matchLabels: {app: throughline, role: worker}
  strategy:
    rollingUpdate: {maxUnavailable: 0}
  template:
    metadata:
      labels: {app: throughline, role: worker}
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
            matchLabels: {app: throughline, role: worker}
      containers:
        - name: worker
          image: throughline
          args: [serve, --role, worker]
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
  name: throughline-worker
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: throughline, role: worker}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: throughline-worker
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: throughline-worker}
  minReplicas: 2
  maxReplicas: 8
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
