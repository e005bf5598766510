"""``dgs doctor``: check a ledger and its resources."""
