"""Jobs on their way: claims, leases, waits and budgets."""
