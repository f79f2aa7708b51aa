# A server, two workers and PostgreSQL. docs/install.md says how to start them.
name: dossier

x-dossier: &dossier
  build:
    context: ..
    dockerfile: deploy/Containerfile
  environment:
    DOSSIER_DB: postgres://dossier@postgres/dossier
    PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database, as docs/install.md says}
  # One home, so that all have the same configuration and catalogue.
  volumes:
    - home:/data
  depends_on:
    postgres:
      condition: service_healthy
  restart: unless-stopped
  # The reports in hand get 20 seconds to finish.
  stop_grace_period: 30s
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  server:
    <<: *dossier
    command: [serve, --no-workers, --listen, ":8740", --url, "${DOSSIER_URL:-http://localhost:8740}"]
    # Other machines come through your HTTPS proxy.
    ports:
      - 127.0.0.1:8740:8740

  worker:
    <<: *dossier
    command: [worker]
    deploy:
      replicas: 2

  postgres:
    image: docker.io/library/postgres:17
    environment:
      POSTGRES_USER: dossier
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # While it first sets itself up, it answers only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, dossier]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  home:
  postgres:
