# It has no disruption budget: with one pod, that would only forbid draining its machine.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: redis
spec:
  replicas: 1 # A second would be another store, which gives out the same leases.
  serviceName: redis
  selector:
    matchLabels: {app.kubernetes.io/name: redis}
  template:
    metadata:
      labels: {app.kubernetes.io/name: redis}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        runAsGroup: 999
        fsGroup: 999
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: redis
          image: redis:8.2
          command: [sh, -c]
          # Settings come on standard input, to keep the password off the command line. Rewriting
          # the append-only file can double the memory in use, so maxmemory is under half the limit.
          args:
            - |
              exec redis-server - <<EOF
              bind 0.0.0.0
              port 0
              tls-port 6379
              tls-cert-file /etc/redis/tls/tls.crt
              tls-key-file /etc/redis/tls/tls.key
              tls-auth-clients no
              requirepass "`cat /etc/redis/secret/password`"
              dir /data
              appendonly yes
              appendfsync always
              save ""
              maxmemory 1800mb
              maxmemory-policy noeviction
              EOF
          ports:
            - {name: redis, containerPort: 6379}
          # The port is open while the file is still being loaded.
          readinessProbe:
            exec:
              command:
                - sh
                - -c
                - >-
                  REDISCLI_AUTH=`cat /etc/redis/secret/password`
                  redis-cli -h 127.0.0.1 --tls --cacert /etc/redis/tls/ca.crt ping | grep -qx PONG
            periodSeconds: 2
            timeoutSeconds: 3
          livenessProbe:
            tcpSocket: {port: redis}
            timeoutSeconds: 3
          resources:
            requests: {cpu: "1", memory: 4Gi}
            limits: {memory: 4Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: secret, mountPath: /etc/redis/secret, readOnly: true}
            - {name: tls, mountPath: /etc/redis/tls, readOnly: true}
      volumes:
        - name: tls
          secret: {secretName: redis-tls, defaultMode: 0440}
        - name: secret
          secret: {secretName: redis-password, defaultMode: 0440}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 20Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: redis
spec:
  selector: {app.kubernetes.io/name: redis}
  ports:
    - {name: redis, port: 6379}
