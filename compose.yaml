# Sayso in production, on one machine. docs/deployment.md says how to run it.
name: sayso

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # Which rotates its files.

x-sayso: &sayso
  <<: *service
  build: .
  init: true
  env_file: .env
  environment:
    DATABASE_URL: postgres://sayso:${DATABASE_PASSWORD:?Set it in .env}@database:5432/sayso
    REDIS_URL: redis://:${REDIS_PASSWORD:?Set it in .env}@redis:6379/0
    SAYSO_SECRET_KEY: ${SAYSO_SECRET_KEY:?Set it in .env}
    SAYSO_ENGINE: ${SAYSO_ENGINE:?Set it in .env}
    SAYSO_ALLOWED_HOSTS: ${SAYSO_DOMAIN:?Set it in .env}
    SAYSO_URL: https://${SAYSO_DOMAIN}
    SAYSO_HTTPS_PROXY: "true"
    SAYSO_LOG_FORMAT: ${SAYSO_LOG_FORMAT:-json}
    SAYSO_LOG_LEVEL: ${SAYSO_LOG_LEVEL:-INFO}
    POSTGRES_PASSWORD: "" # It is in .env too, and the superuser's alone.
  volumes:
    - data:/data
    - cache:/cache
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 30s
  depends_on:
    database:
      condition: service_healthy
    redis:
      condition: service_healthy

x-worker: &worker
  <<: *sayso
  healthcheck:
    disable: true # The image's is for the web server. `sayso doctor` checks workers.

services:
  web:
    <<: *sayso
    command: [sayso, start, --host, 0.0.0.0, --port, "8000", --no-browser]
    scale: 2

  turns:
    <<: *worker
    command: [sayso, worker, --queue, turns]

  visitors:
    <<: *worker
    command: [sayso, worker, --queue, visitors]

  builds:
    <<: *worker
    command: [sayso, worker, --queue, builds]

  proxy:
    <<: *service
    image: caddy:2
    ports: ["80:80", "443:443"]
    environment:
      SAYSO_DOMAIN: ${SAYSO_DOMAIN}
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on: [web]

  database:
    <<: *service
    image: postgres:15
    # Each process of Sayso holds up to SAYSO_DATABASE_POOL, which is 40, and 8 for sockets.
    command: [postgres, -c, max_connections=300]
    shm_size: 256mb
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
      DATABASE_PASSWORD: ${DATABASE_PASSWORD}
    volumes:
      - ./deploy/database.sql:/docker-entrypoint-initdb.d/sayso.sql:ro
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which is opened only once the role has been made.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, sayso]
      interval: 5s
      retries: 24

  redis:
    <<: *service
    image: redis:7
    # Nothing is saved, as the database is the only record of work to do.
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s
      retries: 24

volumes:
  cache:
  certificates:
  data:
  database:
