"""The 2002 paper's decision: the suffix rule, then the ratio of object to subject frequency (equations 7 and 8)."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np

from nomdisamb.errors import InputError
from nomdisamb.features.evidence import RAW, Evidence, Frequencies, RatioEvidence
from nomdisamb.io.arrays import Array, load_json, reading, save_json
from nomdisamb.labels import OBJECT
from nomdisamb.methods.base import Grounds, Lesson, Method, Settings, subject_or_object

NO_SUFFIX = "-no-suffix"
REPLACEMENTS = ("both", "each")
J_VALUES = tuple(step / 4 for step in range(-12, 13))
K_VALUES = (1, 2, 3, 5, 10, 20, 50)
_LARGEST_RA = 6.0
_SLOPES = tuple(step / 10 for step in range(1, 21))


@dataclass(frozen=True)
class RatioRule:
    """Answers object if RA >= `j`.

    Counts below `k` are replaced by recreated ones: with `replace="each"` separately, as in the paper; with "both",
    together, if their sum is below `k`. `slope` and `suffix_confidence` turn the answer into a probability.
    """

    j: float = 0.0
    k: float = 1
    replace: str = "both"
    suffix_rule: bool = True
    slope: float = 1.0
    suffix_confidence: float = 0.95

    def __post_init__(self) -> None:
        if self.replace not in REPLACEMENTS:
            raise InputError(f"replace is {self.replace!r}: use 'both' or 'each'")
        if not (np.isfinite([self.j, self.k, self.slope]).all() and self.k >= 0 and self.slope > 0):
            raise InputError(f"j is {self.j} and k is {self.k}: use finite numbers, and a k that is not negative")
        if not 0.5 <= self.suffix_confidence <= 1:
            raise InputError(f"suffix_confidence is {self.suffix_confidence}: use a number from 0.5 to 1")

    def frequencies(self, evidence: RatioEvidence) -> Frequencies:
        raw, recreated = evidence.raw, evidence.recreated
        if recreated is None:
            return raw
        total = raw.object + raw.subject
        low = [total < self.k] * 2 if self.replace == "both" else [count < self.k for count in raw]
        return Frequencies(*map(np.where, low, recreated, raw))

    def ra(self, evidence: RatioEvidence) -> Array:
        """NaN only for raw counts of 0 / 0, which answer object."""
        ra = self.frequencies(evidence).ra
        return ra if evidence.recreated is None else np.where(np.isnan(ra), evidence.backed_off.ra, ra)

    def by_suffix(self, kinds: Array) -> Array:
        decided: Array = np.isin(kinds, ("agent", "patient")) & self.suffix_rule
        return decided

    def is_object(self, evidence: RatioEvidence) -> Array:
        return np.where(self.by_suffix(evidence.kinds), evidence.kinds == "agent", ~(self.ra(evidence) < self.j))

    def object_share(self, evidence: RatioEvidence) -> Array:
        """The probability of object against subject. It is above a half exactly where `is_object`."""
        margin = np.clip(np.nan_to_num(self.ra(evidence) - self.j, nan=0.5), -_LARGEST_RA, _LARGEST_RA)
        margin += np.where(margin < 0, -1e-3, 1e-3)
        by_suffix = np.where(evidence.kinds == "agent", self.suffix_confidence, 1 - self.suffix_confidence)
        return np.where(self.by_suffix(evidence.kinds), by_suffix, 1 / (1 + np.exp(-self.slope * margin)))

    def tuned(
        self, evidence: RatioEvidence, is_object: Array, weights: Array, j: float | None = None, k: float | None = None
    ) -> "RatioRule":
        """The most accurate rule, keeping a `j` or `k` that is given. Ties go to the smaller k and j."""
        free = ~self.by_suffix(evidence.kinds)
        thresholds = np.array(sorted(J_VALUES, key=abs) if j is None else [j])
        best, most = self, -1.0
        for limit in K_VALUES if k is None else [k]:
            answers = ~(replace(self, k=limit).ra(evidence)[free, None] < thresholds)
            right = (weights[free] @ (answers == is_object[free, None])).round(9)
            if right.max() > most:
                best, most = replace(self, k=limit, j=float(thresholds[right.argmax()])), right.max()

        def loss(slope: float) -> float:
            shares = replace(best, slope=slope).object_share(evidence)
            return float(-np.log(np.where(is_object, shares, 1 - shares)[free]) @ weights[free])

        by_suffix = (best.is_object(evidence) == is_object)[~free]
        confidence = max(0.51, float((weights[~free] @ by_suffix + 1) / (weights[~free].sum() + 2)))
        return replace(best, slope=min(_SLOPES, key=loss), suffix_confidence=confidence)


@dataclass(frozen=True)
class RatioMethod(Method):
    """The rule over the raw counts, or over one smoother's frequencies. It goes by that `source`'s name."""

    FILE = "ratios.json"
    VARIANTS: ClassVar = {NO_SUFFIX: {"suffix_rule": False}}

    source: str
    rule: RatioRule

    @classmethod
    def names(cls, smoothers: Sequence[str]) -> Sequence[str]:
        return RAW, *smoothers

    @classmethod
    def fit(cls, name: str, lesson: Lesson, settings: Settings) -> Self:
        evidence, labels, weights = lesson.two_way(name)
        untuned = RatioRule(replace=settings.replace, suffix_rule=settings.suffix_rule)
        return cls(name, untuned.tuned(evidence.for_ratio(name), labels == OBJECT, weights, settings.j, settings.k))

    def probabilities(self, evidence: Evidence) -> Array:
        return subject_or_object(self.rule.object_share(evidence.for_ratio(self.source)))

    def covers(self, evidence: Evidence) -> Array:
        found = evidence.for_ratio(self.source)
        covered: Array = ~np.isnan(self.rule.frequencies(found).ra) | self.rule.by_suffix(found.kinds)
        return covered

    def notes(self, evidence: Evidence) -> Iterator[tuple[int, str]]:
        note = "no counts: " + ("object by default" if self.source == RAW else "backed off to the noun's own")
        return ((row, note) for row in np.flatnonzero(~self.covers(evidence)).tolist())

    @property
    def tuning(self) -> str:
        return f"j={self.rule.j:g}" + ("" if self.source == RAW else f" k={self.rule.k:g}")

    def _reason(self, found: RatioEvidence) -> str:
        rule = self.rule
        if rule.by_suffix(found.kinds)[0]:
            return f"the suffix rule, for the {found.kinds[0]} of a verb; the counts are not read"
        used, ra = rule.frequencies(found), rule.ra(found)[0]
        compared = f"object {used.object[0]:.5g} against subject {used.subject[0]:.5g} (k = {rule.k:g})"
        if np.isnan(ra):
            return f"{compared}: object by default"
        return f"{compared}: RA {ra:.2f} is {'below' if ra < rule.j else 'at least'} j = {rule.j:g}"

    def grounds(self, evidence: Evidence) -> Grounds:
        return Grounds([self.source], rule=self._reason(evidence.for_ratio(self.source)))

    def fitted_attributes(self) -> dict[str, Any]:
        return {"j_": self.rule.j, "k_": self.rule.k}

    def facts(self) -> dict[str, Any]:
        return {f"{self.source}_rule": f"j={self.rule.j:g}, k={self.rule.k:g}, replace={self.rule.replace}"}

    @classmethod
    def load(cls, path: Path) -> dict[str, Self]:
        with reading(path):
            return {name: cls(name, RatioRule(**rule)) for name, rule in load_json(path).items()}

    @classmethod
    def save(cls, methods: Mapping[str, Self], path: Path) -> None:
        save_json(path, {name: vars(method.rule) for name, method in methods.items()})
