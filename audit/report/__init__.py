"""A batch as one HTML file that works offline."""
