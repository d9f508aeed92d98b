"""The batches that a process serves: whether it can, how much room each has, when to pause one, and its report."""
