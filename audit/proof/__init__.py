"""Seals, bundles, and verifying a record against them."""
