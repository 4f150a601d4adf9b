# For the configuration of a Prometheus in the namespace `monitoring`. Kustomize does not read this.
scrape_configs:
  - job_name: footfall # The alerts and the dashboard select by this name.
    kubernetes_sd_configs: &pods
      - role: pod
        namespaces: {names: [footfall]}
    relabel_configs:
      - source_labels: &port
          - __meta_kubernetes_pod_label_app_kubernetes_io_name
          - __meta_kubernetes_pod_container_port_name
          - __meta_kubernetes_pod_phase
        regex: footfalld;metrics;Running
        action: keep
      - &named {source_labels: [__meta_kubernetes_pod_name], target_label: instance}

  - job_name: haproxy
    kubernetes_sd_configs: *pods
    relabel_configs:
      - {source_labels: *port, regex: haproxy;metrics;Running, action: keep}
      - *named
