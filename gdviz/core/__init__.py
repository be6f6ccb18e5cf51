"""The mathematics, in NumPy alone. Start with `optimizers.py` for the algorithm itself."""
