"""How jobs are made: from rows, by a retry or by a fork."""
