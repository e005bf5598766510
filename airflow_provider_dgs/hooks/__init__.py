"""The hook for connections of type ``dgs``."""

from airflow_provider_dgs.hooks.dgs import DgsHook

__all__ = ["DgsHook"]
