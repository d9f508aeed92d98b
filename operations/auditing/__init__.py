"""What can be learnt from the record. No operation here calls a model or a tool."""
