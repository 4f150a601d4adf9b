# Gives these files to deploy/kubernetes, as Kustomize reads no file outside a kustomization's folder.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
configMapGenerator:
  - name: haproxy
    files: [haproxy.cfg, nodes-in-dns.cfg]
  - name: store-tunnel
    files: [store-tunnel.cfg]
