"""Stores that users' own code reaches: ``External`` with functions, and subclasses of ``Resource``."""
