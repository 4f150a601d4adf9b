# The --metrics address of each footfalld. Prometheus reads this again whenever it changes.
- targets: ["127.0.0.1:9464"]
