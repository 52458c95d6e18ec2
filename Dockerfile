FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY . .
# `--build-arg EXTRAS=[voice]` adds local dictation.
ARG EXTRAS=""
RUN python -m venv /opt/sayso \
    && /opt/sayso/bin/pip install --no-cache-dir --constraint constraints.txt ".${EXTRAS}"

FROM python:3.11-slim-bookworm
# The local model needs OpenMP.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libgomp1 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home sayso \
    && install --directory --owner sayso --group sayso --mode 700 /data /cache
COPY --from=build /opt/sayso /opt/sayso
ENV PATH="/opt/sayso/bin:$PATH" SAYSO_DATA=/data SAYSO_CACHE=/cache
USER 10001
WORKDIR /home/sayso
VOLUME ["/data", "/cache"]
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=10s --start-period=120s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); assert c.getresponse().status == 200"]
CMD ["sayso", "start", "--host", "0.0.0.0", "--port", "8000", "--no-browser"]
