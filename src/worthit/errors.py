"""The one error that users are meant to see."""


class WorthitError(Exception):
    """A mistake in the input or the options. The message names the place, the cause and the way out."""
