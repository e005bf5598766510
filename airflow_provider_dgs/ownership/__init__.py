"""Whose row is at a place, and what a writer or the deleter may do to it."""
