"""From a table to the numeric columns of a regression."""
