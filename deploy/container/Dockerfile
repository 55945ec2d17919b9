# From the project's root: docker build -f deploy/container/Dockerfile -t brett .
FROM debian:12-slim AS build
WORKDIR /source
COPY tools/packages.sh tools/
RUN ["bash", "-c", "source tools/packages.sh && need_packages \"${build_packages[@]}\" \"${deb_packages[@]}\""]
COPY . .
RUN ./run package

FROM debian:12-slim
COPY --from=build /source/build/brett_*.deb /tmp/
# A fixed number lets a cluster see that the user is not root.
RUN useradd --system --uid 646 --user-group --home-dir /var/lib/brett brett \
    && apt-get update && apt-get install -y --no-install-recommends /tmp/brett_*.deb \
    && rm -rf /var/lib/apt/lists/* /tmp/brett_*.deb \
    && install -d -o brett -g brett /var/lib/brett
USER 646
VOLUME /var/lib/brett
EXPOSE 6464
ENTRYPOINT ["brett"]
# This needs --tls-cert, --tls-key and --tokens as well, or else --insecure.
CMD ["serve", "--listen", "0.0.0.0:6464", "--store", "/var/lib/brett/games.db"]
