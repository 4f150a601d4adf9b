apiVersion: 1

datasources:
  - name: Footfall's Prometheus
    uid: footfall-prometheus
    type: prometheus
    access: proxy
    url: $PROMETHEUS_URL  # From Grafana's environment.
    jsonData:
      timeInterval: 15s  # The scrape interval, from which Grafana sizes the windows of rates.
