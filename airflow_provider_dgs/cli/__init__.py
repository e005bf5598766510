"""The command line, as ``dgs`` and ``airflow dgs``."""
