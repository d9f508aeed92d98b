"""How questions become the jobs of a batch."""
