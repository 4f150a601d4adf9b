apiVersion: 1

providers:
  - name: footfall
    type: file
    options:
      path: /usr/share/footfall/grafana/dashboards
