# Postgres, Redis and any number of workers.
#
# Your project folder holds reactq.toml, your tool files and a .env with your API keys. Add to that .env:
#
#   PROJECT_DIR=/path/to/project
#   POSTGRES_PASSWORD=FIRST          # make each password with: openssl rand -hex 24
#   REDIS_PASSWORD=SECOND
#   REACTQ_DATABASE_URL=postgresql://reactq:FIRST@127.0.0.1:5432/reactq    # these two are for reactq on the host
#   REACTQ_REDIS_URL=redis://:SECOND@127.0.0.1:6379
#
# Then: docker compose --env-file /path/to/project/.env up --detach --scale worker=4

name: reactq

x-reactq: &reactq
  build: .
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    REACTQ_DATABASE_URL: postgresql://reactq@postgres/reactq
    # Outside the URL, a password may hold any character.
    PGPASSWORD: &postgres-password ${POSTGRES_PASSWORD:?set it in .env, for example to the output of openssl rand -hex 24}
    REACTQ_REDIS_URL: redis://:${REDIS_PASSWORD:?set it in .env, for example to the output of openssl rand -hex 24}@redis
    REACTQ_HOME: /home/reactq

services:
  postgres:
    image: postgres:18
    restart: unless-stopped
    command: postgres -c shared_buffers=256MB -c max_connections=200 -c jit=off -c random_page_cost=1.1
    shm_size: 256mb
    stop_grace_period: 1m
    environment:
      POSTGRES_USER: reactq
      POSTGRES_PASSWORD: *postgres-password
      POSTGRES_INITDB_ARGS: --auth-host=scram-sha-256
    ports: ["127.0.0.1:${POSTGRES_PORT:-5432}:5432"]
    volumes: ["postgres:/var/lib/postgresql"]
    healthcheck:
      # Over TCP, because the temporary server that sets up a new database answers on the socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=reactq]
      interval: 5s
      start_period: 1m

  # No volume and no persistence: Postgres holds the truth.
  redis:
    image: redis:8
    restart: unless-stopped
    user: redis
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env, for example to the output of openssl rand -hex 24}
    # The password goes into a URL, hence the check. It reaches Redis on standard input, where `ps` cannot show it.
    command:
      - sh
      - -c
      - |
        case "$$REDISCLI_AUTH" in *[!A-Za-z0-9._~-]*)
          echo "REDIS_PASSWORD may hold only letters, digits and . _ ~ -" >&2
          exit 2
        esac
        exec redis-server - <<END
        requirepass $$REDISCLI_AUTH
        save ""
        maxmemory-policy noeviction
        END
    ports: ["127.0.0.1:${REDIS_PORT:-6379}:6379"]
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s

  migrate:
    <<: *reactq
    command: [reactq, migrate]
    depends_on:
      postgres: {condition: service_healthy}

  worker:
    <<: *reactq
    command: [reactq, worker]
    restart: unless-stopped
    # On TERM a worker lets its calls in flight finish. Killing it sooner means paying for them again.
    stop_grace_period: 10m
    # Compose reads the API keys and hands them over, so .env can stay unreadable to the image's user.
    env_file: ${PROJECT_DIR:?set it in .env to the absolute path of the folder that holds reactq.toml}/.env
    volumes:
      - ${PROJECT_DIR}:/project:ro
      - /dev/null:/project/.env:ro
    depends_on:
      migrate: {condition: service_completed_successfully}
      redis: {condition: service_healthy}
    healthcheck:
      test: [CMD, reactq, doctor, --worker]
      interval: 30s
      timeout: 20s
      start_period: 1m

volumes:
  postgres:
