# Needs POSTGRES_PASSWORD and REDIS_PASSWORD in a file named .env: see docs/operator.md.
name: fissura

x-fissura: &fissura
  build: .
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    DATABASE_URL: postgres://fissura:${POSTGRES_PASSWORD:?set it in .env}@postgres/fissura
    REDIS_URL: redis://:${REDIS_PASSWORD:?set it in .env}@redis:6379/0
    FISSURA_URL: ${FISSURA_URL:-http://127.0.0.1:8000}
    FISSURA_IMPORT_ROOTS: /surveys
    FISSURA_LOG_FORMAT: ${FISSURA_LOG_FORMAT:-json}
    FISSURA_LOG_LEVEL: ${FISSURA_LOG_LEVEL:-info}
  volumes:
    - data:/data
    - ${FISSURA_SURVEYS:-./surveys}:/surveys:ro

x-worker: &worker
  <<: *fissura
  depends_on:
    web: { condition: service_healthy }
  healthcheck:
    test: [CMD, python, -m, fissura.health]
    interval: 60s
    timeout: 30s

services:
  web:
    <<: *fissura
    command: [fissura, service, web, --host, 0.0.0.0]
    ports: ["127.0.0.1:8000:8000"]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as web; web.urlopen("http://127.0.0.1:8000/health/ready/")
      interval: 10s
      timeout: 10s
      start_period: 10m # migrations run first

  general:
    <<: *worker
    command: [fissura, service, general]

  model:
    <<: *worker
    command: [fissura, service, model]

  model-gpu:
    <<: *worker
    profiles: [gpu]
    build:
      context: .
      args: { TORCH_INDEX: "https://pypi.org/simple" }
    command: [fissura, service, model]
    deploy:
      resources:
        reservations:
          devices: [{ driver: nvidia, count: 1, capabilities: [gpu] }]

  beat:
    <<: *worker
    command: [fissura, service, beat]

  postgres:
    image: postgres:17
    restart: unless-stopped
    command: [postgres, -c, max_connections=200]
    shm_size: 256m
    environment:
      POSTGRES_USER: fissura
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, fissura]
      interval: 5s
      start_period: 1m

  # Nothing is saved: jobs are rows in the database, and lost messages are sent again.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?set it in .env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env}
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s

volumes:
  data:
  postgres:
