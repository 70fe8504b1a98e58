# Kafka, the pipeline and the live page, on the sample news: run `docker compose up`, and open
# http://localhost:8081. Nothing is kept once the containers are removed.
name: docl

x-docl: &docl
  build: .
  environment:
    DOCL_BROKERS: kafka:9092

services:
  kafka:
    image: apache/kafka:4.2.2
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
    healthcheck:
      test: /opt/kafka/bin/kafka-topics.sh --bootstrap-server localhost:9092 --list
      interval: 10s
      timeout: 30s
      retries: 12

  sample:
    <<: *docl
    command: produce fixtures/newsroom.jsonl --to news
    healthcheck:
      disable: true
    depends_on:
      kafka:
        condition: service_healthy

  pipeline:
    <<: *docl
    command: pipeline --from news --to entities --watch fixtures/watchlist.csv
    restart: on-failure
    stop_grace_period: 30s
    # The page needs the topic of events, which is there once the pipeline is ready.
    healthcheck:
      test: >-
        deno eval "Deno.exit((await fetch('http://127.0.0.1:$${DOCL_LISTEN##*:}/readyz')).ok ? 0: 1)"
    depends_on:
      sample:
        condition: service_completed_successfully

  page:
    <<: *docl
    # It needs no token, since its port is published to this machine alone.
    command: watch --from entities --allow-anonymous
    restart: on-failure
    ports:
      - 127.0.0.1:8081:8080
    depends_on:
      pipeline:
        condition: service_healthy
