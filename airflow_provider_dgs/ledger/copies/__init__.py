"""The copies of items. Only this package and ``items`` know how those are laid out in tables."""
