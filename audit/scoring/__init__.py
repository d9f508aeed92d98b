"""Answers against expected ones, and one run against another."""
