# docl's commercial package, ready to run with no network. See docs/reference/install.md.

FROM denoland/deno:2.9.6 AS package
WORKDIR /source
COPY . .
RUN deno task package --commercial && mkdir docl && tar -xzf dist/*.tgz -C docl --strip-components=1

FROM denoland/deno:2.9.6
WORKDIR /opt/docl
COPY --from=package /source/docl .
# The image's user `deno`, by number so that Kubernetes can tell that it is not root. It owns
# /deno-dir, which is Deno's cache, and can only read docl's files.
USER 1993:1993
ENV DENO_INSTALL_ROOT=/deno-dir/install DOCL_CACHE=/deno-dir/docl DENO_NO_UPDATE_CHECK=1
ENV PATH=/deno-dir/install/bin:$PATH
RUN deno cache src/deps/*.ts src/cli/commands/*.ts src/tagger/worker.ts && deno task install

# `serve`, `watch` and `pipeline` all answer /healthz here.
ENV DOCL_LISTEN=0.0.0.0:8080
EXPOSE 8080
HEALTHCHECK --interval=15s --timeout=10s --start-period=60s \
  CMD deno eval "Deno.exit((await fetch('http://127.0.0.1:${DOCL_LISTEN##*:}/healthz')).ok ? 0 : 1)"
ENTRYPOINT ["docl"]
CMD ["serve"]
