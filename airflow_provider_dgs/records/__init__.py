"""Rows as Arrow tables, with every value keeping its type."""
