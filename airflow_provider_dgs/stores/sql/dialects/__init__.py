"""One class for each SQL engine, with all its quirks."""
