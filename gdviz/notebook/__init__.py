"""What a notebook shows: a still that needs no script, and the live picture."""
