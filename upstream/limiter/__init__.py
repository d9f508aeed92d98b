"""The fleet's rate limiter."""
