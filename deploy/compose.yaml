# Three CockroachDB nodes, Redis and Throughline on one machine, for trying it out and for running the tests.
# The nodes have no TLS and no passwords, so every port is published on loopback only. See docs/cockroachdb.md.
name: throughline

x-cockroach: &cockroach
  image: cockroachdb/cockroach:latest-v25.4

x-node: &node
  <<: *cockroach
  command: start --insecure --join=roach1,roach2,roach3
  restart: unless-stopped

services:
  roach1:
    <<: *node
    hostname: roach1
    ports: ["127.0.0.1:26257:26257", "127.0.0.1:8080:8080"]
    volumes: ["roach1:/cockroach/cockroach-data"]
  roach2:
    <<: *node
    hostname: roach2
    volumes: ["roach2:/cockroach/cockroach-data"]
  roach3:
    <<: *node
    hostname: roach3
    volumes: ["roach3:/cockroach/cockroach-data"]

  init:
    <<: *cockroach
    depends_on: [roach1, roach2, roach3]
    entrypoint: [bash, -c]
    command:
      # On a later start `init` fails, because the cluster exists. The statement is what decides.
      - >-
        cockroach init --insecure --host=roach1;
        cockroach sql --insecure --host=roach1 --execute='CREATE DATABASE IF NOT EXISTS throughline'
    restart: on-failure

  redis:
    image: redis:8-alpine
    command: [redis-server, --save, ""]
    restart: unless-stopped

  throughline:
    build: ..
    init: true
    depends_on:
      init: {condition: service_completed_successfully}
      redis: {condition: service_started}
    env_file:
      - {path: ../.env, required: false}
    environment:
      DATABASE_URL: postgresql://root@roach1:26257,roach2:26257,roach3:26257/throughline?sslmode=disable&load_balance_hosts=random&connect_timeout=3
      REDIS_URL: redis://redis:6379/0
      HOST: 0.0.0.0
      PORT: "8000"
      PUBLIC_URL: http://127.0.0.1:8000
    ports: ["127.0.0.1:8000:8000"]
    stop_grace_period: 60s
    restart: unless-stopped

volumes:
  roach1:
  roach2:
  roach3:
