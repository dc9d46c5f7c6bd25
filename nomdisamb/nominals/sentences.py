"""Sentences in which people or a model marked the heads and their arguments, and the candidates that they label."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from nomdisamb.corpus.passage import Passage
from nomdisamb.errors import InputError
from nomdisamb.io import records
from nomdisamb.io.text import STANDARD_INPUT, PathLike, display_name, open_text, suffix_of
from nomdisamb.labels import ANY_LABEL, NONE, OTHER, UNRELATED, known_label
from nomdisamb.nominals.finder import find_nominals
from nomdisamb.nominals.nominal import Nominal, Place
from nomdisamb.nominals.syntax import Site
from nomdisamb.nominals.vocabulary import Vocabulary


class MarkedArgument(NamedTuple):
    """Offsets count the characters of the sentence. One that is not `firm` counts neither way in a score."""

    start: int
    end: int
    label: str
    firm: bool = True
    construction: str = ""
    preposition: str = ""


class MarkedHead(NamedTuple):
    """`event` says whether it is used in its verb's sense, if anyone judged that."""

    start: int
    end: int
    arguments: tuple[MarkedArgument, ...]
    event: bool | None = None


class MarkedSentence(NamedTuple):
    text: str
    heads: tuple[MarkedHead, ...]
    source: str = ""


def _offsets(record: Mapping[str, Any], text: str) -> tuple[int, int]:
    start, end = record["start"], record["end"]
    if not (type(start) is type(end) is int and 0 <= start < end <= len(text)):
        raise ValueError(f"{start!r}:{end!r} is not a stretch of its text, which has {len(text)} characters")
    return start, end


def _argument(record: Mapping[str, Any], text: str, label_map: Mapping[str, str]) -> MarkedArgument:
    written = str(record["label"]).strip().casefold()
    label = label_map.get(written) or label_map.get(ANY_LABEL) or known_label(written)
    if label is None:
        raise ValueError(f"the label {written[:40]!r} is not subject, object, other or none (see --label-map)")
    details = (str(record.get(key) or "") for key in ("construction", "preposition"))
    return MarkedArgument(*_offsets(record, text), label, bool(record.get("firm", True)), *details)


def _sentence(record: Mapping[str, Any], label_map: Mapping[str, str]) -> MarkedSentence:
    text, heads = record["text"], []
    if not isinstance(text, str):
        raise ValueError("its text is not a string")
    for head in record["heads"]:
        arguments = tuple(_argument(one, text, label_map) for one in head.get("arguments") or ())
        event = None if head.get("event") is None else bool(head["event"])
        heads.append(MarkedHead(*_offsets(head, text), arguments, event))
    return MarkedSentence(text, tuple(heads), str(record.get("source") or ""))


def holds_sentences(path: object, encoding: str | None = None) -> bool:
    """Whether it is a JSON Lines file whose first record has `text` and `heads`. A pipe is taken for a table."""
    is_file = isinstance(path, str | Path) and path != STANDARD_INPUT and Path(path).is_file()
    if not is_file or suffix_of(str(path)) not in (".jsonl", ".ndjson", ".json"):
        return False
    with open_text(str(path), encoding) as stream:
        first = next((line for _, line in records.lines(stream, str(path)) if line.strip()), "")
    try:
        return {"text", "heads"}.issubset(json.loads(first).keys())
    except (ValueError, AttributeError, RecursionError):
        return False


def read_sentences(
    path: PathLike, encoding: str | None = None, label_map: Mapping[str, str] | None = None
) -> list[MarkedSentence]:
    name, sentences = display_name(path), []
    with open_text(path, encoding) as stream:
        for number, record in records.json_records(records.lines(stream, name), name):
            try:
                sentences.append(_sentence(record, label_map or {}))
            except (KeyError, TypeError, AttributeError, ValueError) as error:
                cause = error if isinstance(error, ValueError) else "it needs text, and heads with start and end"
                cause = f"it lacks {error}" if isinstance(error, KeyError) else cause
                raise InputError(f"{name}, line {number}: {cause}: correct the record") from None
    return sentences


class MarkedNominal(NamedTuple):
    """A found nominal, the mark on its head, and for each candidate its label and the mark that gave it."""

    nominal: Nominal
    head: MarkedHead
    labels: list[tuple[str, MarkedArgument | None]]


def _unmarked(site: Site, place: Place) -> str:
    """Sources leave many a time and place unmarked, so an unmarked candidate right beside the head is other."""
    opens_chain = site.preposition >= 0 and place.syntax.before(site.preposition) == place.head[-1]
    return OTHER if site.is_adjacent or opens_chain or site.construction == "possessive" else UNRELATED


def _labels(place: Place, marks: Sequence[MarkedArgument]) -> list[tuple[str, MarkedArgument | None]]:
    """A mark that covers several candidates (heart disease) belongs to the one nearest the head, and its conjuncts."""
    labels: dict[Site, tuple[str, MarkedArgument | None]] = {
        site: (_unmarked(site, place), None) for site in place.sites
    }
    for mark in sorted(marks, key=lambda mark: mark.firm):
        spans = ((site, place.offsets(site.tokens)) for site in place.sites)
        covered = [site for site, (start, end) in spans if start < mark.end and mark.start < end]
        nearest = min(covered, key=lambda site: abs(site.noun - place.head.start), default=None)
        for site in covered:
            is_own = nearest and site.group == nearest.group and mark.label != NONE
            labels[site] = mark.label if is_own else UNRELATED, mark
    return list(labels.values())


def marked_nominals(
    passages: Iterable[Passage], sentence: MarkedSentence, vocabulary: Vocabulary
) -> Iterator[MarkedNominal]:
    """The nominals that the finder finds in the sentence's passages, of those whose head is marked."""
    by_end = {head.end: head for head in sentence.heads}
    for passage in passages:
        for nominal in find_nominals(passage, vocabulary, lambda sites: True):
            if (place := nominal.place) and (head := by_end.get(place.offsets(place.head)[1])):
                yield MarkedNominal(nominal, head, _labels(place, head.arguments))
