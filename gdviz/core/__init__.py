"""The mathematics, in NumPy alone. Start with `loop.py`, which is the algorithm itself."""
