"""What Gnaw raises. An exception of the model's own is never wrapped in these."""


class Error(Exception):
    """Gnaw failed, or its process was ended."""


class InputError(Error, ValueError):
    """The data, the model or an option cannot be used. The message names the cause."""
