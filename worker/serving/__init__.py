"""The separate concerns of a served batch: its requirements, its room, its breaker and its report."""
