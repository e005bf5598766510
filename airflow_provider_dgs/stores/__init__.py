"""Outside stores: reading from them, writing to them and deleting from them."""
