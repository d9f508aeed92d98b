"""The one layer of retries."""
