"""The command line, as ``dgs`` and ``airflow dgs``.

Airflow builds this parser for every command of its own. So these modules import the core, Airflow and other large
libraries only inside the functions that need them.
"""
