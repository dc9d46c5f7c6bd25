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
    """A file, a row or an argument cannot be used as it is.

    >>> from nomdisamb import label
    >>> label("car lover", min_confidence=90)
    Traceback (most recent call last):
    nomdisamb.errors.InputError: the least confidence is 90: use a probability from 0 to 1, such as 0.9
    """


class ModelError(NomdisambError):
    """A stored model or counts folder is missing, damaged or too new.

    >>> from nomdisamb import Counts
    >>> Counts.load("no-such-folder")  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    nomdisamb.errors.ModelError: ...no-such-folder is not a counts folder: not found
    """


class MissingDependencyError(NomdisambError):
    """The work needs a spaCy pipeline or an optional package that is not installed.

    >>> from nomdisamb import annotate
    >>> list(annotate("Waste disposal is costly.", parser="en_none"))  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    nomdisamb.errors.MissingDependencyError: the spaCy pipeline 'en_none' is not installed: run ...
    """


class NomdisambWarning(UserWarning):
    """The work went on, but passed over part of the input or may mislead.

    >>> import warnings
    >>> from nomdisamb import annotate
    >>> with warnings.catch_warnings(action="error", category=NomdisambWarning):
    ...     list(annotate(__file__))  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    nomdisamb.errors.NomdisambWarning: '...errors.py' was read as text: give Path(...) to read the file
    """
