"""Faults that a user can mend. Each message is one line: the cause, then the remedy."""


class OcrnerError(Exception):
    """The job cannot be done as asked."""

    exit_code = 2


class InputError(OcrnerError):
    """One file or page cannot be read."""

    exit_code = 1
