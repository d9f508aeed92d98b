"""Reading a model's reply off the wire."""
