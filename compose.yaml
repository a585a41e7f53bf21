# PACTS with its workers apart, on Postgres, Redis and S3. docs/deploying.md says how to make the .env that it needs.
name: pacts

x-pacts: &pacts
  build: .
  restart: unless-stopped
  env_file: .env
  environment:
    PACTS_SECRET_KEY: ${PACTS_SECRET_KEY:?Set it in .env}
    DATABASE_URL: postgres://pacts:${POSTGRES_PASSWORD:?Set it in .env}@postgres/pacts
    REDIS_URL: redis://:${REDIS_PASSWORD:?Set it in .env}@redis/0
    PACTS_STORAGE_URL: s3://pacts
    AWS_ENDPOINT_URL_S3: http://s3:8333
    AWS_ACCESS_KEY_ID: pacts
    AWS_SECRET_ACCESS_KEY: ${S3_PASSWORD:?Set it in .env}
    AWS_DEFAULT_REGION: us-east-1
    AWS_EC2_METADATA_DISABLED: "true"
  # Shared only so that backups land in one place, whichever worker makes them.
  volumes: [home:/data]
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  stop_grace_period: 20s
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}
    bucket: {condition: service_completed_successfully}

services:
  web:
    <<: *pacts
    command: [serve, --host, 0.0.0.0, --workers, "0"]
    ports: ["127.0.0.1:8000:8000"]
    networks: [web]

  worker:
    <<: *pacts
    command: [worker]
    healthcheck:
      test: [CMD, pacts, worker, --check]
      interval: 60s
      timeout: 30s
      start_period: 60s
    # Pages under test run here, so the web server is on another network.
    networks: [work]

  bucket:
    <<: *pacts
    restart: "no"
    entrypoint: [python, -c]
    command:
      - |
        import boto3
        s3 = boto3.client("s3")
        if "pacts" not in [each["Name"] for each in s3.list_buckets()["Buckets"]]:
            s3.create_bucket(Bucket="pacts")
    healthcheck: {disable: true}
    depends_on:
      s3: {condition: service_healthy}
    networks: [web]

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: pacts
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      # Over TCP, since the server that first sets the database up listens only on a socket.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, pacts]
      interval: 5s
      start_period: 60s
    networks: [web, work]

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, "", --maxmemory, 256mb, --maxmemory-policy, allkeys-lru, --requirepass, "${REDIS_PASSWORD:?Set it in .env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?Set it in .env}
    healthcheck:
      test: [CMD, redis-cli, -e, ping]
      interval: 5s
    networks: [web, work]

  s3:
    image: chrislusf/seaweedfs:4.18
    restart: unless-stopped
    # Its master, volume and filer ports ask for no password, so they stay on loopback.
    command:
      - server
      - -ip=127.0.0.1
      - -volume.max=0
      - -master.volumePreallocate=false
      - -master.telemetry=false
      - -s3
      - -s3.ip.bind=0.0.0.0
      - -s3.port.iceberg=0
    environment:
      AWS_ACCESS_KEY_ID: pacts
      AWS_SECRET_ACCESS_KEY: ${S3_PASSWORD:?Set it in .env}
    volumes: [s3:/data]
    stop_grace_period: 1m
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8333/healthz"]
      interval: 5s
      start_period: 60s
    networks: [web, work]

networks:
  web:
  work:

volumes:
  home:
  postgres:
  s3:
