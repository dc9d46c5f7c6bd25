"""Finds the smoother that --smoother names."""

import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from nomdisamb.errors import InputError
from nomdisamb.model.model import Model
from nomdisamb.smoothing.base import Smoother
from nomdisamb.smoothing.registry import SMOOTHERS, unfitted_smoothers


def named_smoother(written: str) -> Smoother:
    """MODULE:NAME is a class or an instance. The working folder is searched first, as it is by `python -m`."""
    if written in SMOOTHERS:
        return SMOOTHERS[written]()
    module, _, name = written.rpartition(":")
    if not (module and name.isidentifier()):
        raise InputError(
            f"--smoother is {written!r}: write MODULE:NAME, as in mine:X for a class or instance in mine.py"
        )
    path = Path(module)
    folder, module = (path.parent, path.stem) if path.suffix == ".py" else (Path(), module)
    sys.path.insert(0, str(folder.resolve()))
    try:
        found = getattr(import_module(module), name)
        smoother = found() if isinstance(found, type) and issubclass(found, Smoother) else found
    except Exception as error:
        raise InputError(f"--smoother {written} could not be loaded: {type(error).__name__}: {error}") from error
    if not isinstance(smoother, Smoother):
        raise InputError(f"--smoother {written} is no smoother: name a subclass of nomdisamb.Smoother, or an instance")
    return unfitted_smoothers(smoother)[0]


def model_and_method(model: str, method: str | None, written: str | None) -> tuple[Any, str | Smoother | None]:
    """A model that was fitted with the smoother gets it back. For any other, the smoother is the method."""
    if written is None:
        return model, method
    smoother, stored = named_smoother(written), Model.load(model)
    if "class" in stored.header["smoothers"].get(smoother.name, {}):
        return stored.replace(smoothers=[smoother]), method
    if method not in (None, smoother.name):
        raise InputError(f"--smoother decides by itself, and --method {method} would not read it: give one of the two")
    return model, smoother
