"""The way out to models and to the services behind tools. `connections.py` is the place to start reading."""
