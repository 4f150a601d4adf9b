# A server with Prometheus and Grafana, for this machine only. See docs/installing.md.
name: footfall

x-confined: &confined
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  footfalld:
    <<: *confined
    build:
      context: ../..
      dockerfile: deploy/docker/Dockerfile
    # Only this machine reaches the port. To publish it further, give TLS and a token key instead.
    command: [--allow-open]
    user: "950:950"
    read_only: true
    stop_grace_period: 2m
    ulimits:
      nofile: 65536
    ports: ["127.0.0.1:50051:50051"]
    volumes: ["worlds:/var/lib/footfall"]

  prometheus:
    <<: *confined
    image: prom/prometheus:v2.53.4
    user: "65534:65534"
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ../prometheus/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ../prometheus/footfall-alerts.yml:/etc/prometheus/footfall-alerts.yml:ro
      - ./footfall-targets.yml:/etc/prometheus/footfall-targets.yml:ro
      - series:/prometheus

  grafana:
    <<: *confined
    image: grafana/grafana:11.6.0
    user: "472"
    environment:
      PROMETHEUS_URL: http://prometheus:9090
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?set it in deploy/docker/.env}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /usr/share/footfall/grafana/dashboards/footfall.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
    ports: ["127.0.0.1:3000:3000"]
    volumes:
      - ../grafana/provisioning/dashboards:/etc/grafana/provisioning/dashboards:ro
      - ../grafana/provisioning/datasources:/etc/grafana/provisioning/datasources:ro
      - ../grafana/dashboards:/usr/share/footfall/grafana/dashboards:ro
      - grafana:/var/lib/grafana

volumes:
  worlds:
  series:
  grafana:
