"""Erase people and revoked items: the deleter, the purger, the inspection, holds, certificates and access requests."""
