# Airflow with this provider and its example DAGs, for trying it on one machine:
#
#     docker compose up --build
#
# Then open http://127.0.0.1:8080 and log in as admin, password admin. Every password and key here is public, which
# is why ports are published on loopback only.

x-airflow: &airflow
  build: .
  environment:
    AIRFLOW__API__BASE_URL: http://127.0.0.1:${DGS_AIRFLOW_PORT:-8080}
    # Each container would otherwise make up keys of its own, and refuse the others' tokens.
    AIRFLOW__API__SECRET_KEY: local-only-api-key
    AIRFLOW__API_AUTH__JWT_SECRET: local-only-jwt-secret-local-only-jwt-secret-local-only-jwt-secret
    AIRFLOW__CORE__FERNET_KEY: bG9jYWwtb25seS1mZXJuZXQta2V5LTMyLWJ5dGVzISE=
    AIRFLOW__CELERY__BROKER_URL: redis://redis:6379/0
    AIRFLOW__CELERY__WORKER_CONCURRENCY: "4"
    AIRFLOW__CORE__AUTH_MANAGER: airflow.api_fastapi.auth.managers.simple.simple_auth_manager.SimpleAuthManager
    AIRFLOW__CORE__EXECUTION_API_SERVER_URL: http://api-server:8080/execution/
    AIRFLOW__CORE__EXECUTOR: CeleryExecutor
    AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_PASSWORDS_FILE: /tmp/passwords.json
    AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_USERS: admin:admin
    # `load_examples` would bury this provider's examples under Airflow's own, so they get a bundle instead.
    AIRFLOW__CORE__LOAD_EXAMPLES: "false"
    AIRFLOW__DAG_PROCESSOR__DAG_BUNDLE_CONFIG_LIST: >-
      [{"name": "dags-folder", "classpath": "airflow.dag_processing.bundles.local.LocalDagBundle",
      "kwargs": {"path": "/opt/airflow/dags"}},
      {"name": "dgs-examples", "classpath": "airflow.dag_processing.bundles.local.LocalDagBundle",
      "kwargs": {"path": "/opt/airflow/dgs-examples"}}]
    AIRFLOW__DATABASE__SQL_ALCHEMY_CONN: postgresql+psycopg://airflow:airflow@postgres:5432/airflow
    AIRFLOW_CONN_DGS_DEFAULT: >-
      {"conn_type": "dgs", "host": "postgres", "port": 5432, "login": "airflow", "password": "airflow",
      "schema": "dgs", "extra": {"staging_url": "file:///opt/airflow/staging",
      "subject_secret": "local-only-ledger-secret"}}
    AIRFLOW_CONN_SHOP: >-
      {"conn_type": "postgres", "host": "postgres", "port": 5432, "login": "airflow", "password": "airflow",
      "schema": "shop"}
    AIRFLOW_CONN_WAREHOUSE: >-
      {"conn_type": "postgres", "host": "postgres", "port": 5432, "login": "airflow", "password": "airflow",
      "schema": "warehouse"}
  volumes:
    - ./dags:/opt/airflow/dags:ro
    - ./airflow_provider_dgs/example_dags:/opt/airflow/dgs-examples:ro
    - logs:/opt/airflow/logs
    # Batches wait here between tasks, so every worker must see the same folder.
    - staging:/opt/airflow/staging

x-after-init: &after-init
  init:
    condition: service_completed_successfully
  redis:
    condition: service_healthy

services:
  postgres:
    image: postgres:16
    environment:
      POSTGRES_USER: airflow
      POSTGRES_PASSWORD: airflow
      POSTGRES_DB: airflow
    ports:
      - 127.0.0.1:${DGS_POSTGRES_PORT:-15432}:5432
    volumes:
      - postgres:/var/lib/postgresql/data
      - ./scripts/compose-databases.sql:/docker-entrypoint-initdb.d/databases.sql:ro
    healthcheck:
      # Over TCP, because the temporary server that creates the databases already answers on the Unix socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=airflow]
      interval: 3s
      retries: 40

  redis:
    image: redis:7.2
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 3s
      retries: 40

  init:
    <<: *airflow
    command:
      - bash
      - -ec
      - |
        airflow db migrate
        dgs db migrate
        python -m airflow_provider_dgs.example_dags.shop_data
    depends_on:
      postgres:
        condition: service_healthy

  api-server:
    <<: *airflow
    command:
      - bash
      - -ec
      # Airflow opens this file for writing, so it cannot be mounted from the checkout.
      - |
        echo '{"admin": "admin"}' > /tmp/passwords.json
        exec airflow api-server
    ports:
      - 127.0.0.1:${DGS_AIRFLOW_PORT:-8080}:8080
    healthcheck:
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:8080/api/v2/version"]
      interval: 5s
      retries: 60
    depends_on: *after-init

  scheduler:
    <<: *airflow
    command: [airflow, scheduler]
    depends_on: *after-init

  dag-processor:
    <<: *airflow
    command: [airflow, dag-processor]
    depends_on: *after-init

  triggerer:
    <<: *airflow
    command: [airflow, triggerer]
    depends_on: *after-init

  worker:
    <<: *airflow
    command: [airflow, celery, worker]
    depends_on:
      <<: *after-init
      # A task reports to the API server from its first moment.
      api-server:
        condition: service_healthy

volumes:
  logs:
  postgres:
  staging:
