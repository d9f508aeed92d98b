"""What a reader should look at in a trail."""
