"""Write items to a store, after recording their copies."""
