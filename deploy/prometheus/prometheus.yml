global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - footfall-alerts.yml

scrape_configs:
  - job_name: footfall  # The alerts and the dashboard select by this name.
    file_sd_configs:
      - files: [footfall-targets.yml]
