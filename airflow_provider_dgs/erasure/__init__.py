"""Erase people and revoked items: requests, the deleter, the purger, legal holds, recheck and certificates."""
