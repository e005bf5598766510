"""Deletions at a source: the rows that have left it, and those that it marks as deleted."""
