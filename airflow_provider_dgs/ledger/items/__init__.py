"""The items and their lineage. Only this package and ``copies`` know how those are laid out in tables."""
