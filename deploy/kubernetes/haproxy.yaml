apiVersion: apps/v1
kind: Deployment
metadata:
  name: haproxy
spec:
  replicas: 2
  minReadySeconds: 10
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels: {app.kubernetes.io/name: haproxy}
  template:
    metadata:
      labels: {app.kubernetes.io/name: haproxy}
    spec:
      # Enough for calls to end. Streams would not, so they are cut, and resume through another pod.
      terminationGracePeriodSeconds: 20
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 99
        runAsGroup: 99
        fsGroup: 99
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: haproxy}
      containers:
        - name: haproxy
          image: haproxy:2.6
          command: [haproxy]
          args: [-db, -f, /etc/haproxy/config/haproxy.cfg, -f, /etc/haproxy/config/nodes-in-dns.cfg]
          env:
            - name: NAMESPACE
              valueFrom:
                fieldRef: {fieldPath: metadata.namespace}
            - {name: FOOTFALL_LISTEN, value: "0.0.0.0:7050"}
            - {name: FOOTFALL_METRICS, value: "0.0.0.0:7060"}
            - {name: FOOTFALL_TLS_CERT, value: /etc/haproxy/tls/tls.crt}
            - {name: FOOTFALL_NODES, value: "footfalld.$(NAMESPACE).svc.cluster.local:50051"}
            - {name: FOOTFALL_NODE_CA, value: /etc/haproxy/node-ca/ca.crt}
            - {name: FOOTFALL_NODE_NAME, value: footfalld}
          ports:
            - {name: grpc, containerPort: 7050}
            - {name: metrics, containerPort: 7060}
          readinessProbe:
            httpGet: {port: metrics, path: /healthz}
            initialDelaySeconds: 2 # To look the nodes up.
            periodSeconds: 2
          livenessProbe:
            httpGet: {port: metrics, path: /healthz}
            timeoutSeconds: 3
          lifecycle:
            preStop:
              exec: {command: [sleep, "5"]} # Until the service sends it no new connection.
          resources:
            requests: {cpu: "1", memory: 1Gi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: config, mountPath: /etc/haproxy/config, readOnly: true}
            - {name: tls, mountPath: /etc/haproxy/tls, readOnly: true}
            - {name: node-ca, mountPath: /etc/haproxy/node-ca, readOnly: true}
      volumes:
        - name: config
          configMap: {name: haproxy}
        - name: tls
          secret: {secretName: public-tls, defaultMode: 0440}
        - name: node-ca
          secret:
            secretName: node-tls
            items: [{key: ca.crt, path: ca.crt}]
---
apiVersion: v1
kind: Service
metadata:
  name: footfall
spec:
  selector: {app.kubernetes.io/name: haproxy}
  ports:
    - {name: grpc, port: 50051, targetPort: grpc}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: haproxy
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: haproxy}
