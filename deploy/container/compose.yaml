# A daemon on PostgreSQL, and the board for the browser. Both are published on loopback only.
#   mkdir secrets && echo "me $(openssl rand -hex 24)" > secrets/tokens
#   POSTGRES_PASSWORD=... docker compose up --build
name: brett

x-brett: &brett
  image: brett
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  daemon:
    <<: *brett
    build:
      context: ../..
      dockerfile: deploy/container/Dockerfile
    # --insecure, since there is no TLS inside the compose network.
    command:
      - serve
      - --listen=0.0.0.0:6464
      - --insecure
      - --tokens=/run/secrets/tokens
      - --store=postgresql://brett@database/brett
    environment:
      PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
    secrets: [tokens]
    ports: ["127.0.0.1:6464:6464"]
    depends_on:
      database:
        condition: service_healthy

  web:
    <<: *brett
    pull_policy: never
    command: [web, "--listen=0.0.0.0:6465", --insecure, "--server=daemon:6464"]
    ports: ["127.0.0.1:6465:6465"]
    depends_on: [daemon]

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: brett
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, brett]
      interval: 2s
      retries: 30
    volumes: ["games:/var/lib/postgresql/data"]

secrets:
  tokens:
    file: secrets/tokens

volumes:
  games:
