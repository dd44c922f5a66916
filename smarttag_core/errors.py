"""Errors whose message is one line, written for the user, with the remedy where there is one."""


class SmarttagError(Exception):
    """The whole operation cannot go on."""


class PhotoError(SmarttagError):
    """One photo or sidecar cannot be read or written. Other photos go on."""
