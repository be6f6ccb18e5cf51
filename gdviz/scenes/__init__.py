"""A run as plain arrays and labels, ready to be drawn. `scene.py` has their shapes; start there."""
