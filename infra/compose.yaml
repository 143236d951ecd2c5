# Two nodes behind nginx, on port 8080:
#   POSTGRES_PASSWORD=... docker compose -p enfilade --file infra/compose.yaml up --build

x-node: &node
  build:
    context: ..
    dockerfile: infra/Dockerfile
  environment:
    ENFILADE_DATABASE: postgresql://enfilade@postgres/enfilade
    PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for Postgres}
    ENFILADE_REDIS: redis://redis
    ENFILADE_PUBLIC_URL: ${ENFILADE_PUBLIC_URL:-}
    ENFILADE_WEBHOOK_HOSTS: ${ENFILADE_WEBHOOK_HOSTS:-}
    # The nodes publish no port, so only nginx can reach them.
    ENFILADE_TRUSTED_PROXIES: "*"
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started
  stop_grace_period: 15s
  restart: unless-stopped

services:
  node1: *node
  node2: *node

  nginx:
    image: nginx:1.28-alpine
    user: nginx
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
    ports:
      - "8080:8080"
    depends_on:
      node1:
        condition: service_healthy
      node2:
        condition: service_healthy
    restart: unless-stopped

  postgres:
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: enfilade
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for Postgres}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=enfilade]
      interval: 5s
    restart: unless-stopped

  redis:
    image: redis:7-alpine
    command: [redis-server, --save, ""]
    restart: unless-stopped

volumes:
  postgres:
