"""What is known of each provider: its address, key, limits and prices."""
