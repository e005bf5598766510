"""Parquet, read and rewritten without changing a value or leaving a dropped one behind.

A plain read and write with Arrow would do both: it changes INT96 times and the types of decimals, and keeps a dropped
row's value in the dictionary page. So Arrow only encodes pages here, and the footer is carried over by this package.
"""
