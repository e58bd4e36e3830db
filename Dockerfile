FROM debian:12-slim AS build
WORKDIR /retrofx
# The tools come first, so that a change to the source does not install them again.
COPY scripts/install-packages scripts/packages.txt scripts/
RUN scripts/install-packages build package
COPY . .
RUN scripts/package

FROM debian:12-slim
# RUN --mount would save this layer, but it needs BuildKit, which Debian 12's Docker leaves off.
COPY --from=build /retrofx/build/retrofx_*.deb /tmp/
# With jq, a CI job can read the reports.
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends /tmp/retrofx_*.deb jq \
        fonts-noto-color-emoji \
    && rm -rf /var/lib/apt/lists/* /tmp/retrofx_*.deb
# Mesa and fontconfig keep caches, and the user that --user names has no home.
ENV XDG_CACHE_HOME=/var/cache/retrofx
RUN install -d -m 1777 "$XDG_CACHE_HOME"
WORKDIR /project
ENTRYPOINT ["retrofx"]
CMD ["--help"]
