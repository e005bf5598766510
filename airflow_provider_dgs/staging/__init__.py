"""Payloads on their way between tasks."""
