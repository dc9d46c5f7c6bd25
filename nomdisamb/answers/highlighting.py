"""Writes the text as one HTML page, with its compounds or its whole nominals highlighted."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from nomdisamb.answers.records import Annotation, Clause, annotations_of
from nomdisamb.answers.streaming import Annotated
from nomdisamb.corpus.sources import OVERLAP, Block
from nomdisamb.io.layouts import cell_text
from nomdisamb.io.pages import render_chunks
from nomdisamb.io.text import display_name

_FIELD_CHARACTERS = 80


class _Stretch(NamedTuple):
    """Text that has one look. `tooltip` names the compounds that it is part of, and `notes` are shown after it."""

    text: str
    relation: str = ""
    is_head: bool = False
    tooltip: str = ""
    notes: Sequence["Annotation | _Note"] = ()


class _Note(NamedTuple):
    """A clause, and its phrase with no other head's arguments marked."""

    clause: Clause
    phrase: list[_Stretch]


def _overlapping(compounds: list[Annotation]) -> Iterator[list[Annotation]]:
    group: list[Annotation] = []
    end = 0
    for one in sorted(compounds, key=lambda one: (one.start, one.end)):
        if group and (one.start >= end or len(group) > 50):
            yield group
            group = []
        group.append(one)
        end = max(end, one.end)
    if group:
        yield group


def _marked(text: str, offset: int, compounds: list[Annotation]) -> Iterator[_Stretch]:
    """Compounds that overlap share one tooltip, and their notes follow the last of them."""
    lines = [f"{one.modifier} {one.head}: {one.relation}, {one.paraphrase}, {one.confidence:.0%}" for one in compounds]
    # Where relations differ, a stretch takes the colour of the compound that it ends.
    start = 0
    for end, relation in sorted({one.end - offset: one.relation for one in compounds}.items()):
        yield _Stretch(text[start:end], relation, tooltip="\n".join(lines))
        start = end
    yield _Stretch("", notes=compounds)


class _Compounds:
    """One document. It holds back the end of each block, where the next block's first compound may start."""

    def __init__(self) -> None:
        self._held, self._offset = "", 0

    def add(self, block: Block, clauses: list[Clause]) -> Iterator[_Stretch]:
        text, done = self._held + block.text, 0
        for group in _overlapping(annotations_of(clauses)):
            start = max(done, group[0].start - self._offset)
            end = max(start, *(one.end - self._offset for one in group))
            yield _Stretch(text[done:start])
            yield from _marked(text[start:end], self._offset + start, group)
            done = min(end, len(text))
        kept = max(done, len(text) - OVERLAP) if block.after else len(text)
        yield _Stretch(text[done:kept])
        self._held, self._offset = text[kept:], self._offset + kept


def _painted(text: str, offset: int, clauses: Sequence[Clause]) -> Iterator[_Stretch]:
    """The text that starts at `offset`, in stretches. Where arguments nest, the shortest gives the colour."""

    def places(start: int, end: int) -> range:
        return range(max(start - offset, 0), min(end - offset, len(text)))

    arguments = [one for clause in clauses for one in clause.arguments]
    arguments.sort(key=lambda one: one.modifier_end - one.modifier_start, reverse=True)
    relations = {place: one.relation for one in arguments for place in places(one.modifier_start, one.modifier_end)}
    heads = {place for clause in clauses for place in places(clause.head_start, clause.head_end)}
    looks = groupby(enumerate(text), lambda placed: (relations.get(placed[0], ""), placed[0] in heads))
    return (_Stretch("".join(character for _, character in placed), *look) for look, placed in looks)


class _Nominals:
    """One document. A nominal may reach into the blocks on either side of its head, so text and notes are held back."""

    def __init__(self) -> None:
        self._held, self._offset = "", 0
        self._notes: list[_Note] = []

    def add(self, block: Block, clauses: list[Clause]) -> Iterator[_Stretch]:
        offset, text = self._offset, self._held + block.text
        in_reach = text + block.after
        for one in clauses:
            self._notes.append(
                _Note(one, list(_painted(in_reach[one.start - offset : one.end - offset], one.start, [one])))
            )
        kept = max(0, len(text) - OVERLAP) if block.after else len(text)
        waiting = sorted((note for note in self._notes if note.clause.head_end > offset), key=_head_end, reverse=True)
        done = offset
        for stretch in _painted(text[:kept], offset, [note.clause for note in self._notes]):
            done += len(stretch.text)
            due = []
            while waiting and _head_end(waiting[-1]) <= done:
                due.append(waiting.pop())
            yield stretch._replace(notes=due)
        self._held, self._offset = text[kept:], done
        self._notes = [note for note in self._notes if note.clause.end > done]


def _head_end(note: _Note) -> int:
    return note.clause.head_end


class _Section(NamedTuple):
    """A block. Only a file's first one has a `heading`."""

    heading: str | None
    caption: str
    starts_document: bool
    stretches: Iterable[_Stretch]
    ends_document: bool


def _caption(block: Block) -> str:
    cells = {name: cell_text(cell)[:_FIELD_CHARACTERS] for name, cell in block.record.items()}
    return " · ".join(f"{name}: {cell}" for name, cell in cells.items() if cell)


def html_chunks(blocks: Iterable[Annotated], with_arguments: bool) -> Iterator[bytes]:
    totals: Counter[str] = Counter()
    new_document = _Nominals if with_arguments else _Compounds

    def sections() -> Iterator[_Section]:
        file, document = None, new_document()
        for block, found in blocks:
            heading, file = None if block.file == file else display_name(block.file), block.file
            if block.offset == 0:
                document = new_document()
            totals.update(annotation.relation for annotation in annotations_of(found))
            yield _Section(heading, _caption(block), block.offset == 0, document.add(block, found), not block.after)

    return render_chunks("nominals.html" if with_arguments else "compounds.html", sections=sections(), totals=totals)
