"""The databases that a ledger can be in."""
