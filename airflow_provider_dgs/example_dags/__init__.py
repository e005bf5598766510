"""A small shop. Its DAGs need the SQL connections ``shop`` and ``warehouse``, which ``shop_data`` fills."""
