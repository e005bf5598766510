"""Take the rows of revoked items through a transform, for the writers that store them blanked."""
