"""How readers, writers, tracked operators and the crawler fill the catalog."""
