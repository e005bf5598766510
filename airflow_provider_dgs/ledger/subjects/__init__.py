"""The people whom items are about: their keyed hashes, the items that have each, and the links between them."""
