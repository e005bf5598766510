"""Read and rewrite CSV, JSON Lines and Parquet, wherever their bytes are."""
