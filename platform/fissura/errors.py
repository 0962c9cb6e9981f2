class InputError(Exception):
    """Something the user can put right. Pages, API and commands show the message as it is."""

    code = "invalid"


class ConflictError(InputError):
    """The request was sound, but the state it relied on has changed."""

    code = "conflict"
