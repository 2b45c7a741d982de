"""The exception for bad input, as opposed to a bug in the program."""


class InputError(ValueError):
    """Input that cannot be used. The message is one line for the user and names the cause."""
