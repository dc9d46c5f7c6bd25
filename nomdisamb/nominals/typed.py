"""Nominals as users give them: strings, pairs, triples, a table or a DataFrame."""

from collections.abc import Iterable, Mapping
from typing import Any

from nomdisamb.errors import InputError
from nomdisamb.io.layouts import ReadOptions, cell_text
from nomdisamb.io.tables import Batch, from_frame
from nomdisamb.labels import COMPOUND, POSSESSIVE
from nomdisamb.nominals.columns import COMPOUNDS
from nomdisamb.nominals.nominal import Argument, Nominal
from nomdisamb.nominals.phrases import is_possessor, split_phrase
from nomdisamb.nominals.window import find_window

_FORMS = "give a string, (modifier, head), (modifier, head, sentence) or (compound, a sentence that holds it)"
_LONGEST_HEAD = 3


def _from_text(text: str, sentence: str = "", verb: str = "") -> Nominal:
    head, argument = split_phrase(text)
    return Nominal(head, (argument,), sentence, verb)


def _from_pair(modifier: str, head: str, sentence: str = "", verb: str = "") -> Nominal:
    return Nominal(head, (Argument(modifier, POSSESSIVE if is_possessor(modifier) else COMPOUND),), sentence, verb)


def from_batch(batch: Batch) -> list[Nominal]:
    roles = ("compound",) if "compound" in batch.roles else ("modifier", "head")
    columns = map(batch.column, (*roles, "sentence", "verb"))
    return list(map(_from_text if "compound" in batch.roles else _from_pair, *columns))


def _from_two(first: str, second: str) -> Nominal:
    """The second is a head, unless it is so long that it must be the first's sentence."""
    words = second.split()
    if len(words) <= 2:
        return _from_pair(first, second)
    whole = _from_text(first, second)
    if whole.main.text and (first.lower() in second.lower() or find_window(whole, whole.main)):
        return whole
    if len(words) > _LONGEST_HEAD:
        raise InputError(f"{second[:60]!r} is no head, nor a sentence that holds {first[:60]!r}: {_FORMS}")
    return _from_pair(first, second)


def as_nominal(item: Any) -> Nominal:
    if isinstance(item, str):
        return _from_text(str(item))
    if isinstance(item, Nominal):
        return item
    if isinstance(item, Mapping):
        if not ("compound" in item or {"modifier", "head"} <= item.keys()):
            raise InputError(f"{str(item)[:60]} is not a compound: give it the keys modifier and head, or compound")
        words = [item["compound"]] if "compound" in item else [item["modifier"], item["head"], ""]
        return as_nominal(words)._replace(sentence=cell_text(item.get("sentence")))
    cells = list(item) if isinstance(item, Iterable) and not isinstance(item, bytes) else [item]
    is_text = all(isinstance(cell, str) or not cell_text(cell) for cell in cells[1:] or cells)
    if not (1 <= len(cells) <= 3 and is_text):
        raise InputError(f"{str(item)[:60]} is not a compound: {_FORMS}")
    texts = [str(cell_text(cell)) for cell in cells]
    return _from_text(texts[0]) if len(texts) == 1 else _from_two(*texts) if len(texts) == 2 else _from_pair(*texts)


def _all_nominals(items: Any, verb_column: str | None) -> list[Nominal]:
    if hasattr(items, "columns") and hasattr(items, "to_numpy"):
        if any(isinstance(column, str) for column in items.columns) and len(items.columns) > 1:
            if not COMPOUNDS.fits(list(items.columns), {}):
                raise InputError("the DataFrame needs the columns modifier and head, or compound: rename its columns")
            return from_batch(from_frame(items, COMPOUNDS, ReadOptions({"verb": verb_column})).whole())
        items = items.to_numpy()
    if isinstance(items, str | bytes | Mapping) or not isinstance(items, Iterable):
        raise InputError(f"{str(items)[:60]!r} is not a list of compounds: put a single compound in a list")
    if verb_column is None:
        return [as_nominal(item) for item in items]
    rows = list(items)
    if not all(isinstance(row, Mapping) for row in rows):
        raise InputError(f"verb_column is {verb_column!r}, but the compounds have no columns: give a DataFrame")
    return [as_nominal(row)._replace(verb=cell_text(row.get(verb_column))) for row in rows]


def as_nominals(items: Any, verbs: Any = None, verb_column: str | None = None) -> list[Nominal]:
    """`verbs` override the lexicon: a mapping from heads, or a verb (or nothing) for each row."""
    nominals = _all_nominals(items, verb_column)
    if verbs is None:
        return nominals
    if isinstance(verbs, Mapping):
        by_head = {str(head).casefold(): verb for head, verb in verbs.items()}
        verbs = [by_head.get(nominal.head.casefold()) for nominal in nominals]
    if isinstance(verbs, str) or not isinstance(verbs, Iterable) or len(verbs := list(verbs)) != len(nominals):
        raise InputError("verbs must be a mapping from heads to verbs, or a list with an entry for each compound")
    return [one._replace(verb=cell_text(verb) or one.verb) for one, verb in zip(nominals, verbs, strict=True)]
