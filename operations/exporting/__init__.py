"""How a batch leaves the database: as results, steps, a bundle, a report or spans."""
