"""Read and rewrite CSV, JSON Lines, Parquet and ORC, wherever their bytes are."""
