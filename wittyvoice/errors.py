"""The base of every error that a user can mend."""


class WittyError(Exception):
    """Its message is one line that names the cause and the mend; it is shown without a traceback."""

    flag = ""  # that mends it; only the command line names it, since the window has its own way
