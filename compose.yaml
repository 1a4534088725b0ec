# Untested: these services have not been run. See docs/deployment.md.
services:
  musterboard:
    build: .
    init: true
    restart: unless-stopped
    # The server gives itself ten seconds to hand over its work.
    stop_grace_period: 15s
    ports:
      - 127.0.0.1:3000:3000
    environment:
      DATABASE_URL: postgresql://muster:${POSTGRES_PASSWORD:?set it in .env, in letters and digits}@postgres/muster
      MUSTER_PUBLIC_URL: ${MUSTER_PUBLIC_URL:-http://localhost:3000}
    env_file:
      - path: .env
        required: false
    volumes:
      - workspace:/workspace
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: muster
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env, in letters and digits}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that sets up a new volume listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=muster]
      interval: 2s
      retries: 30

volumes:
  workspace:
  database:
