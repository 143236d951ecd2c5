# From the root of the repository: docker build --file infra/Dockerfile --tag enfilade .

FROM node:22-bookworm-slim AS node

FROM python:3.11-slim-bookworm AS build
COPY --from=node /usr/local/bin/node /usr/local/bin/
COPY --from=node /usr/local/lib/node_modules/npm /usr/local/lib/node_modules/npm
RUN ln -s ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm \
    && pip install --no-cache-dir uv
WORKDIR /source
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/opt/enfilade \
    uv sync --locked --no-dev --no-editable --compile-bytecode

FROM python:3.11-slim-bookworm
COPY --from=build /opt/enfilade /opt/enfilade
RUN apt-get update && apt-get install -y --no-install-recommends libjemalloc2 \
    && rm -r /var/lib/apt/lists \
    && useradd --uid 10001 enfilade \
    && install --directory --owner enfilade /data /var/cache/enfilade
ENV PATH=/opt/enfilade/bin:$PATH \
    LD_PRELOAD=libjemalloc.so.2 \
    PYTHONMALLOC=malloc \
    MALLOC_CONF=background_thread:true,thp:always \
    NUMBA_CACHE_DIR=/var/cache/enfilade \
    ENFILADE_HOST=0.0.0.0 \
    ENFILADE_PORT=8000 \
    ENFILADE_DATA=/data
USER 10001
RUN python -c "from enfilade.geometry import warm_up; warm_up()"
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=120s CMD python -c \
    "import urllib.request as web; web.urlopen('http://127.0.0.1:$ENFILADE_PORT/healthz')"
ENTRYPOINT ["enfilade"]
CMD ["serve"]
