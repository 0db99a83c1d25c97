# The production set-up of docs/deploy.md on one machine. Settings go in .env.
x-wotd: &wotd
  build: .
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    DATABASE_URL: postgres://wotd:${POSTGRES_PASSWORD:?set it in .env}@postgres/wotd
    CELERY_BROKER_URL: redis://redis:6379/0
    WOTD_SECRET_KEY: ${WOTD_SECRET_KEY:?set it in .env}
    WOTD_TRUSTED_PROXY: "*"  # the port is open to this machine alone, and Docker hides the proxy's address
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }

services:
  web:
    <<: *wotd
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test: [CMD, python, -c, "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/healthz')"]
  worker:
    <<: *wotd
    command: [worker]
  beat:
    <<: *wotd
    command: [beat]
  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256m
    environment:
      POSTGRES_USER: wotd
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=wotd]
      interval: 5s
      retries: 20
  redis:
    image: redis:7
    restart: unless-stopped
    # Nothing in it needs saving. When it is full, cached pages go and messages stay.
    command: [--save, "", --maxmemory, 256mb, --maxmemory-policy, volatile-lru]

volumes:
  postgres:
