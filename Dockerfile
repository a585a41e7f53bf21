# One image for the web server and the workers. See docs/deploying.md.
FROM python:3.11-slim-bookworm AS build
COPY . /source
RUN python -m venv /opt/pacts && /opt/pacts/bin/pip install --no-cache-dir /source

FROM python:3.11-slim-bookworm
# git and ssh publish suites. tini reaps what a browser leaves behind.
RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        chromium fonts-liberation fonts-noto-color-emoji git openssh-client tini \
    && rm -rf /var/lib/apt/lists/* \
    && groupadd --gid 10001 pacts && useradd --create-home --uid 10001 --gid 10001 pacts \
    && install -d -o pacts -g pacts -m 700 /data
COPY --from=build /opt/pacts /opt/pacts
ENV PATH=/opt/pacts/bin:$PATH PACTS_HOME=/data PACTS_BROWSER_PATH=/usr/bin/chromium PYTHONUNBUFFERED=1
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
# For the default command. A container of workers alone uses `pacts worker --check`.
HEALTHCHECK --interval=30s --timeout=15s --start-period=60s CMD ["python", "-c", \
    "import http.client, json; c = http.client.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/api/health'); assert json.load(c.getresponse())['services']['database'] == 'connected'"]
ENTRYPOINT ["tini", "--", "pacts"]
CMD ["serve", "--host", "0.0.0.0"]
