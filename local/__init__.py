"""The servers that reactq runs for its user: Postgres, Redis and embedded models."""
