FROM debian:12-slim AS build
WORKDIR /retrofx
# The tools come first, so that a change to the source does not install them again.
COPY scripts/install-packages scripts/packages.txt scripts/
RUN scripts/install-packages build package
COPY . .
RUN scripts/package

FROM debian:12-slim
# With jq, a CI job can read the reports.
RUN --mount=from=build,source=/retrofx/build,target=/build \
    apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends /build/retrofx_*.deb jq \
    && rm -rf /var/lib/apt/lists/*
# Mesa and fontconfig keep caches, and the user that --user names has no home.
ENV XDG_CACHE_HOME=/var/cache/retrofx
RUN install -d -m 1777 "$XDG_CACHE_HOME"
WORKDIR /project
ENTRYPOINT ["retrofx"]
CMD ["--help"]
