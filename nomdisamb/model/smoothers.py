"""A model's smoothers, made from the settings in its header or given as instances."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from nomdisamb.errors import ModelError
from nomdisamb.io.arrays import reading
from nomdisamb.smoothing.base import Smoother
from nomdisamb.smoothing.registry import SMOOTHERS


def settings_of(smoother: Smoother) -> dict[str, Any]:
    """One of ours is stored as its arguments. A user's own is code, so only its class's name is."""
    if type(smoother) is not SMOOTHERS.get(smoother.name):
        return {"class": type(smoother).__qualname__}
    return {name: np.asarray(value).item() for name, value in smoother.get_params().items()}


def stored_smoother(name: str, settings: Mapping[str, Any], header: Path) -> str | Smoother:
    """The name alone if the settings are its usual ones, and otherwise an instance."""
    if name not in SMOOTHERS or "class" in settings:
        raise ModelError(
            f"{header.parent} needs the smoother {name!r}, which is not one of ours: "
            "open it in Python with NominalizationClassifier.load(folder, smoothers=[an instance])"
        )
    with reading(header):
        smoother = SMOOTHERS[name](**settings)
    return name if settings_of(smoother) == settings_of(SMOOTHERS[name]()) else smoother
