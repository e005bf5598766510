"""Batches: a spreadsheet with a person on each row, which becomes an erasure request for each."""
