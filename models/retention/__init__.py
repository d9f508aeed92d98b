"""Taking things out of the record."""
