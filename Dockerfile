# The image that docker-compose.yaml runs: Airflow with this provider installed from the checkout.
FROM apache/airflow:3.3.2

COPY --chown=airflow:root pyproject.toml README.md LICENSE /opt/airflow/provider/
COPY --chown=airflow:root airflow_provider_dgs /opt/airflow/provider/airflow_provider_dgs

# Naming Airflow's own version keeps pip from replacing it to satisfy another package.
RUN pip install --no-cache-dir "apache-airflow==${AIRFLOW_VERSION}" /opt/airflow/provider

# A new volume takes its owner from the folder it covers; without one it would belong to root.
RUN mkdir -p /opt/airflow/staging
