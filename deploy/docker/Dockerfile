# From the top of the checkout: docker build -f deploy/docker/Dockerfile -t footfall .
FROM debian:12 AS build
WORKDIR /footfall
# Ahead of the sources, so that a change to them keeps this layer.
COPY deploy/install-packages deploy/packages.txt deploy/
RUN deploy/install-packages build deb library wasm32
COPY . .
RUN deploy/package

FROM debian:12-slim
COPY --from=build /footfall/build/packages/footfall_*.deb /tmp/
# The user is made first, to give it a number that volumes and orchestrators can rely on.
RUN groupadd --system --gid 950 footfall \
 && useradd --system --uid 950 --gid 950 --home-dir /var/lib/footfall footfall \
 && apt-get update \
 && apt-get install -y --no-install-recommends /tmp/footfall_*.deb ca-certificates curl \
 && rm -rf /tmp/footfall_*.deb /var/lib/apt/lists/*

USER 950:950
VOLUME /var/lib/footfall
EXPOSE 50051 9464
HEALTHCHECK --interval=10s --start-period=60s CMD ["curl", "-fsS", "--noproxy", "*", "http://127.0.0.1:9464/readyz"]
# It refuses to start until it is given TLS and a token key, or --allow-open.
ENTRYPOINT ["footfalld", "--data", "/var/lib/footfall", "--listen", "0.0.0.0:50051", "--metrics", "0.0.0.0:9464", "--allow-open-metrics"]
