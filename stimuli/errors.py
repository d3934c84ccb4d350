class InputError(Exception):
    """A mistake that the user can put right. The message names the file, the place and the cure."""
