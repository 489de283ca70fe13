# Both stages are Debian 12, so the binary finds the glibc that it was linked with.
FROM rust:1.95-bookworm AS build
WORKDIR /src
COPY . .
RUN cargo build --locked --release --workspace --bin keelson

# glibc, libgcc and the CA roots, and no shell.
FROM gcr.io/distroless/cc-debian12:nonroot
LABEL org.opencontainers.image.title="Keelson" org.opencontainers.image.licenses="Apache-2.0"
COPY --from=build /src/target/release/keelson /usr/local/bin/keelson
# A number, so that the kubelet can tell that it is not root.
USER 65532:65532
ENTRYPOINT ["/usr/local/bin/keelson"]
CMD ["run"]
