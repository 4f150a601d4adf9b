# A fleet. docs/installing.md says how to make the image and the secrets that it needs.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: footfall
resources:
  - namespace.yaml
  - ../haproxy
  - redis.yaml
  - nodes.yaml
  - haproxy.yaml
  - network-policy.yaml
