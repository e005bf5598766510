"""Delete revoked items' copies from their stores."""
