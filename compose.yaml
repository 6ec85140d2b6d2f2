# docs/container.md explains this file. Settings come from .env beside it.
name: groundplan

services:
  groundplan:
    build:
      context: .
      args:
        EXTRAS: ${GROUNDPLAN_EXTRAS:-}
    env_file: .env
    environment:
      # .env may name a folder of the host, and the data has to land on the volume.
      GROUNDPLAN_DATA_DIR: /data
    ports:
      # For a reverse proxy or a tunnel on this host, which brings the TLS.
      - 127.0.0.1:3000:3000
    volumes:
      - data:/data
    # The parts of a duration add up: the time to drain, and 15 s more.
    stop_grace_period: ${GROUNDPLAN_DRAIN_SECONDS:-25}s15s
    restart: unless-stopped
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    depends_on:
      postgres:
        condition: service_healthy
        required: false

  postgres:
    profiles: [postgres]
    image: docker.io/library/postgres:17
    environment:
      POSTGRES_USER: groundplan
      # Not marked as required, which would stop those who do without this profile too.
      # PostgreSQL itself refuses an empty one.
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: the temporary server of the first start answers only on its socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, groundplan]
      interval: 5s
      retries: 12
    restart: unless-stopped

volumes:
  data:
  postgres:
