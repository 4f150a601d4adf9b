apiVersion: apps/v1
kind: Deployment
metadata:
  name: footfalld
spec:
  replicas: 3
  # A Deployment does not wait for an old pod to exit. This outlasts a drain, so that only one node
  # drains at a time, and the 30 s for which DNS may hide the new pod from HAProxy.
  minReadySeconds: 45
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels: {app.kubernetes.io/name: footfalld}
  template:
    metadata:
      labels: {app.kubernetes.io/name: footfalld}
    spec:
      # Covers --unready-s, 30 s of handovers and 3 s to exit.
      terminationGracePeriodSeconds: 60
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 950
        runAsGroup: 950
        fsGroup: 950
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: footfalld}
      initContainers:
        - name: store-tunnel
          image: haproxy:2.6
          restartPolicy: Always # A sidecar: it is stopped only once the node has drained.
          command: [haproxy]
          args: [-db, -f, /etc/haproxy/tunnel/store-tunnel.cfg]
          env:
            - {name: FOOTFALL_TUNNEL, value: "127.0.0.1:6380"}
            - {name: FOOTFALL_REDIS, value: "redis:6379"}
            - {name: FOOTFALL_REDIS_CA, value: /etc/haproxy/redis-ca/ca.crt}
            - {name: FOOTFALL_REDIS_NAME, value: redis}
          startupProbe:
            exec: {command: [bash, -c, ": </dev/tcp/127.0.0.1/6380"]} # The kubelet cannot reach loopback.
            periodSeconds: 1
            failureThreshold: 60
          resources:
            requests: {cpu: 100m, memory: 128Mi}
            limits: {memory: 128Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tunnel, mountPath: /etc/haproxy/tunnel, readOnly: true}
            - {name: redis-ca, mountPath: /etc/haproxy/redis-ca, readOnly: true}
      containers:
        - name: footfalld
          image: footfall
          command: [footfalld] # The image's own has --data.
          args:
            - --listen=0.0.0.0:50051
            - --advertise=$(POD_IP):50051
            - --metrics=0.0.0.0:9464
            - --allow-open-metrics
            - --store=redis://127.0.0.1:6380
            - --store-password-file=/etc/footfall/redis/password
            - --tls-cert=/etc/footfall/tls/tls.crt
            - --tls-key=/etc/footfall/tls/tls.key
            - --peer-ca=/etc/footfall/tls/ca.crt
            - --peer-name=footfalld
            - --token-key=/etc/footfall/token/key
            - --unready-s=2
            # Their defaults know nothing of the resources below.
            - --threads=2
            - --max-tenant-mib=3072
          env:
            - name: POD_IP
              valueFrom:
                fieldRef: {fieldPath: status.podIP}
          ports:
            - {name: grpc, containerPort: 50051}
            - {name: metrics, containerPort: 9464}
          startupProbe:
            httpGet: {port: metrics, path: /healthz}
            periodSeconds: 1
            failureThreshold: 60
          readinessProbe:
            httpGet: {port: metrics, path: /readyz}
            periodSeconds: 2
          livenessProbe:
            httpGet: {port: metrics, path: /healthz}
            timeoutSeconds: 3
          resources:
            requests: {cpu: "2", memory: 4Gi}
            limits: {memory: 4Gi} # A CPU limit would stall ticks, for up to 100 ms at a time.
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: redis, mountPath: /etc/footfall/redis, readOnly: true}
            - {name: tls, mountPath: /etc/footfall/tls, readOnly: true}
            - {name: token, mountPath: /etc/footfall/token, readOnly: true}
      volumes:
        - name: tunnel
          configMap: {name: store-tunnel}
        - name: redis-ca
          secret:
            secretName: redis-tls
            items: [{key: ca.crt, path: ca.crt}]
        - name: redis
          secret: {secretName: redis-password, defaultMode: 0440}
        - name: tls
          secret: {secretName: node-tls, defaultMode: 0440}
        - name: token
          secret: {secretName: token-key, defaultMode: 0440}
---
apiVersion: v1
kind: Service
metadata:
  name: footfalld
spec:
  clusterIP: None
  # HAProxy cuts off a node that leaves DNS. So one that drains must stay there, and so must all
  # while Redis is full, to take the calls that empty it.
  publishNotReadyAddresses: true
  selector: {app.kubernetes.io/name: footfalld}
  ports:
    - {name: grpc, port: 50051}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: footfalld
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: footfalld}
