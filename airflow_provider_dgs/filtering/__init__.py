"""Filter criteria, and what they do to rows."""
