"""The errors that nomdisamb raises on purpose. Each message is one line: what, where, the remedy."""


class NomdisambError(Exception):
    """Base of every error that a user can mend.

    >>> from nomdisamb import NomdisambError, label
    >>> try:
    ...     label("car lover", model="no-such-folder")
    ... except NomdisambError as error:
    ...     print(type(error).__name__)
    ModelError
    """


class InputError(NomdisambError, ValueError):
    """A file, a row or an argument cannot be used as it is."""


class ModelError(NomdisambError):
    """A stored model or counts folder is missing, damaged or too new."""


class MissingDependencyError(NomdisambError):
    """The work needs a spaCy pipeline or an optional package that is not installed."""


class NomdisambWarning(UserWarning):
    """The work went on, but passed over part of the input or may mislead."""
