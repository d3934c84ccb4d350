# docs/deploying.md says what goes into the .env file beside this one.
name: intent-study

services:
  app:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    stop_grace_period: 30s
    user: ${STUDY_OWNER:-1000:1000}
    environment:
      DATABASE_URL: postgresql://study:${DATABASE_PASSWORD:?set it in .env}@database/study
      # No other host has a copy of the folder, so the dashboard may edit it.
      SINGLE_HOST: "1"
      # Only Caddy can reach this port, so its word that a request was HTTPS can be trusted.
      FORWARDED_ALLOW_IPS: "*"
    volumes:
      - ${STUDY_FOLDER:?set it in .env}:/study
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    # Errors would otherwise log the values that they concern, such as a recruiter ID.
    command: postgres -c log_error_verbosity=terse
    environment:
      POSTGRES_USER: study
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username study
      interval: 5s

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN:?set it in .env}
      UPSTREAM: app:8000
    ports:
      - 80:80
      - 443:443
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  database:
  certificates:
