"""The work of the operators that move rows: read, transform, filter, write and track."""
