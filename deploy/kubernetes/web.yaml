# Chat, the API, webhooks and the console. Point your Ingress at the Service.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: throughline-web
spec:
  selector:
    matchLabels: {app: throughline, role: web}
  strategy:
    rollingUpdate: {maxUnavailable: 0}
  template:
    metadata:
      labels: {app: throughline, role: web}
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
            matchLabels: {app: throughline, role: web}
      containers:
        - name: web
          image: throughline
          args: [serve, --role, web]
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
  name: throughline-web
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: throughline, role: web}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: throughline-web
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: throughline-web}
  minReplicas: 3
  maxReplicas: 12
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
---
apiVersion: v1
kind: Service
metadata:
  name: throughline
spec:
  selector: {app: throughline, role: web}
  ports:
    - {name: http, port: 80, targetPort: http}
