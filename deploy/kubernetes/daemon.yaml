# Replicas on one PostgreSQL. They need the image, and this secret:
#   kubectl create secret generic brett --from-file=tokens \
#     --from-literal=store=postgresql://brett@HOST/brett --from-literal=password=PASSWORD
apiVersion: apps/v1
kind: Deployment
metadata:
  name: brett
spec:
  replicas: 3
  strategy:
    rollingUpdate: {maxUnavailable: 0}
  selector:
    matchLabels: {app: brett}
  template:
    metadata:
      labels: {app: brett}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "9464"}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        fsGroup: 646
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: brett
          image: brett:0.1.0
          args:
            - serve
            - --listen=0.0.0.0:6464
            - --metrics=0.0.0.0:9464
            # The kubelet's gRPC probes speak no TLS, so that is left to the ingress or the mesh.
            - --insecure
            - --tokens=/etc/brett/secret/tokens
            - --store=$(STORE)
            # As many as the CPUs requested; by default it would count the node's.
            - --threads=2
            - --drain=10s
          env:
            - name: STORE
              valueFrom:
                secretKeyRef: {name: brett, key: store}
            - name: PGPASSWORD
              valueFrom:
                secretKeyRef: {name: brett, key: password}
          ports:
            - {name: grpc, containerPort: 6464}
            - {name: metrics, containerPort: 9464}
          readinessProbe:
            grpc: {port: 6464}
            periodSeconds: 2
          livenessProbe:
            grpc: {port: 6464}
            initialDelaySeconds: 10
            timeoutSeconds: 5
          resources:
            requests: {cpu: "2", memory: 384Mi}
            limits: {memory: 768Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: secret, mountPath: /etc/brett/secret, readOnly: true}
      volumes:
        - name: secret
          secret:
            secretName: brett
            defaultMode: 0440
            items: [{key: tokens, path: tokens}]
---
apiVersion: v1
kind: Service
metadata:
  name: brett
spec:
  selector: {app: brett}
  ports:
    - {name: grpc, port: 6464, appProtocol: kubernetes.io/h2c}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: brett
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: brett}
