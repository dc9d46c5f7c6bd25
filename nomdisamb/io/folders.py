"""Finds a stored model or counts folder by the name that a user gave."""

import os
from importlib.resources import files
from pathlib import Path

from nomdisamb.io.atomic import settled

SHIPPED = "shipped"


def shipped_folder() -> Path:
    return Path(str(files("nomdisamb.models")))


def locate(folder: str | os.PathLike[str]) -> Path:
    """The string "shipped" names our model; "./shipped" names a folder."""
    return shipped_folder() if folder == SHIPPED else settled(Path(folder).absolute())
