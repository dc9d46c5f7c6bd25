"""Compounds as users give them: strings, pairs, triples, a table or a DataFrame."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from nomdisamb.errors import InputError
from nomdisamb.io.layouts import ReadOptions, cell_text
from nomdisamb.io.tables import Batch, from_frame
from nomdisamb.lexicon.affixes import PARTICLES
from nomdisamb.nominals.columns import COMPOUNDS

MAX_COMPOUND = 300

_WORD = re.compile(r"[^\s_\u200b]+")
_HYPHEN = re.compile(r"[-\u2010-\u2015\u2212]")


class Compound(NamedTuple):
    """Words as written. `verb` overrides the lexicon, and `span` says where in the sentence the compound is."""

    modifier: str
    head: str
    sentence: str = ""
    verb: str = ""
    span: tuple[int, int] | None = None


def split_compound(text: str) -> tuple[str, str]:
    """The last word is the head, and all before it the modifier. Hyphens part words where spaces do not.

    >>> [split_compound(text) for text in ("waste-disposal", "IL-2 production", "bank take over", "soup")]
    [('waste', 'disposal'), ('IL-2', 'production'), ('bank', 'take over'), ('', 'soup')]
    """
    if len(text) > MAX_COMPOUND:
        return "", text
    words, joint = _WORD.findall(text), " "
    if len(words) == 2:
        return words[0], words[1]
    words = [word for word in words if not _HYPHEN.fullmatch(word)]
    if len(words) == 1:
        words, joint = [part for part in _HYPHEN.split(words[0]) if part], "-"
    cut = -2 if len(words) > 2 and words[-1].lower() in PARTICLES else -1
    return joint.join(words[:cut]), joint.join(words[cut:])


def from_batch(batch: Batch) -> list[Compound]:
    if "compound" in batch.roles:
        pairs: Iterable[tuple[str, str]] = map(split_compound, batch.column("compound"))
    else:
        pairs = zip(batch.column("modifier"), batch.column("head"), strict=True)
    rest = zip(pairs, batch.column("sentence"), batch.column("verb"), strict=True)
    return [Compound(modifier, head, sentence, verb) for (modifier, head), sentence, verb in rest]


def as_compound(item: Any) -> Compound:
    if isinstance(item, Compound):
        return item
    if isinstance(item, Mapping):
        if not ("compound" in item or {"modifier", "head"} <= item.keys()):
            raise InputError(f"{str(item)[:60]} is not a compound: give it the keys modifier and head, or compound")
        words = [item["compound"]] if "compound" in item else [item["modifier"], item["head"]]
        return as_compound(words)._replace(sentence=cell_text(item.get("sentence")))
    cells = list(item) if isinstance(item, Iterable) and not isinstance(item, str | bytes) else [item]
    is_text = all(isinstance(cell, str) or not cell_text(cell) for cell in cells[1:] or cells)
    if not (1 <= len(cells) <= 3 and is_text):
        raise InputError(
            f"{str(item)[:60]} is not a compound: give a string, (modifier, head) or (modifier, head, sentence)"
        )
    texts = [str(cell_text(cell)) for cell in cells]
    if len(texts) == 2 and len(texts[1].split()) > 2 and texts[0].lower() in texts[1].lower() and " " in texts[0]:
        return Compound(*split_compound(texts[0]), texts[1])
    modifier, head = split_compound(texts[0]) if len(texts) == 1 else texts[:2]
    return Compound(modifier, head, *texts[2:3])  # type: ignore[arg-type]


def as_compounds(items: Any) -> list[Compound]:
    if hasattr(items, "columns") and hasattr(items, "to_numpy"):
        if any(isinstance(column, str) for column in items.columns) and len(items.columns) > 1:
            if not COMPOUNDS.fits(list(items.columns), {}):
                raise InputError("the DataFrame needs the columns modifier and head, or compound: rename its columns")
            return from_batch(from_frame(items, COMPOUNDS, ReadOptions()).whole())
        items = items.to_numpy()
    if isinstance(items, str | bytes | Mapping) or not isinstance(items, Iterable):
        raise InputError(f"{str(items)[:60]!r} is not a list of compounds: put a single compound in a list")
    return [as_compound(item) for item in items]
