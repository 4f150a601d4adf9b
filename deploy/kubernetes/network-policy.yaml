# Only nodes may reach Redis, and Redis itself may open nothing.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: redis
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: redis}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: footfalld}
      ports: [{port: 6379}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: footfalld
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: footfalld}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: haproxy}
        - podSelector:
            matchLabels: {app.kubernetes.io/name: footfalld}
      ports: [{port: 50051}]
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: haproxy}
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: monitoring}
      ports: [{port: 9464}]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: haproxy
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: haproxy}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: 7050}]
    - from:
        - namespaceSelector:
            matchLabels: {kubernetes.io/metadata.name: monitoring}
      ports: [{port: 7060}]
