"""The one error that this package raises on purpose."""


class InputError(ValueError):
    """Bad input. The message names the cause and is fit to show to whoever gave it."""
