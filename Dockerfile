# Any Debian image with Python 3.11 or later and its venv module will do.
ARG BASE=docker.io/library/python:3.11-slim

FROM ${BASE} AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source

# pip compiles the bytecode, which the server's user could not write later.
COPY requirements.lock ./
RUN python3 -m venv /opt/groundplan \
    && /opt/groundplan/bin/pip install --compile --requirement requirements.lock

# `bedrock` or `vertex`, for a model on that provider. `notify` is always included.
ARG EXTRAS=""
COPY . .
RUN /opt/groundplan/bin/pip install --compile --constraint requirements-dev.lock \
    ".[notify${EXTRAS:+,$EXTRAS}]"

FROM ${BASE}
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates git tini \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --home-dir /data --no-create-home groundplan \
    && install --directory --owner groundplan --group groundplan --mode 700 /data
COPY --from=build /opt/groundplan /opt/groundplan

ENV PATH=/opt/groundplan/bin:/usr/local/bin:/usr/bin:/bin GROUNDPLAN_DATA_DIR=/data
# By number, so that an orchestrator can tell that it is not root.
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 3000

# Not /readyz: a restart mends neither a full queue nor a database that is down.
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s \
    CMD ["python3", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 3000); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]

# tini reaps what a killed git leaves behind, and passes SIGTERM to the server alone.
ENTRYPOINT ["tini", "--", "groundplan"]
CMD ["serve", "--host", "0.0.0.0", "--port", "3000"]
