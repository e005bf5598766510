"""``track()``: link what someone else's operator wrote to the copies that it read."""
