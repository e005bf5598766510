"""Erasure requests: their records, the subjects that they reach, how they are carried out and where they stand."""
