"""The one error that gdviz raises on purpose."""


class InputError(ValueError):
    """Data or settings that cannot be used. The message says what is wrong, where, and what to do."""
