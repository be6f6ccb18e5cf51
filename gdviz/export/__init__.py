"""A run as files to take away."""
