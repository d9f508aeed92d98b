"""What a user can do, as plain functions of a small context."""
