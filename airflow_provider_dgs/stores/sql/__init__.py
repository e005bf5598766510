"""SQL tables and queries."""
