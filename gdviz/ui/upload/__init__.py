"""Taking in a visitor's own table."""
