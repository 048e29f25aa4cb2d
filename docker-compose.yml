# The production stack. docs/deploying.md explains it.

x-boneyard: &boneyard
  build: .
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://boneyard:${POSTGRES_PASSWORD:-boneyard}@postgres:5432/boneyard
    REDIS_URL: redis://redis:6379/0
    BONEYARD_URL: ${BONEYARD_URL:-http://localhost:8000}
    BONEYARD_HOME: /data
    BONEYARD_SECRET_KEY: ${BONEYARD_SECRET_KEY:-}
    BONEYARD_PROXIES: ${BONEYARD_PROXIES:-}
    EMAIL_URL: ${EMAIL_URL:-}
    BONEYARD_MAIL_FROM: ${BONEYARD_MAIL_FROM:-}
    BONEYARD_WEBHOOK_NETWORKS: ${BONEYARD_WEBHOOK_NETWORKS:-}
    BONEYARD_RATE_LIMIT: ${BONEYARD_RATE_LIMIT:-}
    BONEYARD_LOG_LEVEL: ${BONEYARD_LOG_LEVEL:-}
  volumes:
    - home:/data
  logging:
    driver: local  # which, unlike the default, rotates its files

services:
  web:
    <<: *boneyard
    command: ["boneyard", "serve", "--host", "0.0.0.0", "--port", "8000"]
    ports:
      - "${BONEYARD_PORT:-8000}:8000"
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck:
      test: ["CMD", "python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      start_period: 30s

  worker:
    <<: *boneyard
    command: ["boneyard", "worker"]
    depends_on:
      web: {condition: service_healthy}
    healthcheck:
      test: ["CMD", "boneyard", "status", "redis", "bots", "pairing"]
      interval: 1m
      start_period: 30s

  beat:
    <<: *boneyard
    command: ["boneyard", "beat"]
    depends_on:
      web: {condition: service_healthy}
    healthcheck:
      test: ["CMD", "boneyard", "status", "redis", "beat"]
      interval: 1m
      start_period: 30s

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: boneyard
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-boneyard}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "boneyard"]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    # It holds only hints, so it needs no volume.
    command: ["redis-server", "--save", ""]
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 5s

volumes:
  home:
  postgres:
