"""Reading a model's reply as calls, an answer or a fault."""
