"""The five smoothers of Lapata (2002), and the interface for one's own."""

from nomdisamb.smoothing.backoff import BackoffSmoother
from nomdisamb.smoothing.base import Smoother
from nomdisamb.smoothing.classes import RogetSmoother, WordNetSmoother
from nomdisamb.smoothing.distance import ConfusionSmoother, JensenShannonSmoother

__all__ = [
    "BackoffSmoother",
    "ConfusionSmoother",
    "JensenShannonSmoother",
    "RogetSmoother",
    "Smoother",
    "WordNetSmoother",
]
