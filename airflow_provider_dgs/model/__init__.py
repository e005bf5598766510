"""Plain descriptions shared by every layer."""
