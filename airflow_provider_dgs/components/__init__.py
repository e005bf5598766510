"""The work of each operator, free of Airflow."""
