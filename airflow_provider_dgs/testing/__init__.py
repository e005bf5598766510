"""Tests to run against your own kinds of resource."""
