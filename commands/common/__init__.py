"""What several commands share. A command never imports another command."""
