"""Writes the text as one HTML page, with its compounds highlighted by relation."""

from collections import Counter
from collections.abc import Iterable, Iterator
from html import escape
from itertools import chain

from nomdisamb.answers.records import Annotation, annotations_of
from nomdisamb.answers.streaming import Annotated
from nomdisamb.corpus.sources import OVERLAP, Block
from nomdisamb.io.layouts import cell_text
from nomdisamb.io.pages import PAGE_END, page_start
from nomdisamb.io.text import display_name

_MEANINGS = {"subject": "the modifier does it", "object": "it is done to the modifier", "other": "time, place or means"}
_FIELD_CHARACTERS = 80
# Each relation has its own underline too, for readers who cannot tell the colours apart.
_STYLE = """
main { display: flex; flex-direction: column; }
h1 { order: -2; }
.legend { order: -1; display: flex; flex-wrap: wrap; gap: .4rem 1.5rem; font-size: .9rem; }
.record { margin: .8rem 0 0; color: #616e7c; font-size: .8rem; }
.text { white-space: pre-wrap; overflow-wrap: anywhere; line-height: 2; }
.subject { --tint: #d9ebff; --ink: #0b4f9e; --line: solid; }
.object { --tint: #ffe7c7; --ink: #8a4300; --line: dashed; }
.other { --tint: #e7e9ec; --ink: #47515c; --line: dotted; }
mark { background: var(--tint); color: inherit; border-bottom: 2px var(--line) var(--ink); padding: .1em .15em; }
.gloss::after { content: attr(data-gloss); color: var(--ink); font-size: .75rem; font-style: italic; margin: 0 .3em; }
"""


def _marked(text: str, offset: int, compounds: list[Annotation]) -> str:
    """Compounds that overlap share one mark, and each has a gloss. Glosses are no part of the text that is copied."""
    lines = [f"{one.modifier} {one.head}: {one.relation}, {one.paraphrase}, {one.confidence:.0%}" for one in compounds]
    glosses = "".join(
        f'<span class="gloss {one.relation}" data-gloss="{escape(one.paraphrase)} {one.confidence:.0%}"></span>'
        for one in compounds
    )
    # Where relations differ, a stretch takes the colour of the compound that it ends.
    marks, start = [], 0
    for end, relation in sorted({one.end - offset: one.relation for one in compounds}.items()):
        title = escape("\n".join(lines))
        marks.append(f'<mark class="{relation}" title="{title}">{escape(text[start:end])}</mark>')
        start = end
    return "".join(marks) + glosses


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


class _Document:
    """Holds back the end of each block, where the modifier of the next block's first compound may be."""

    def __init__(self) -> None:
        self._held, self._offset = "", 0

    def add(self, block: Block, compounds: list[Annotation]) -> Iterator[str]:
        text, done = self._held + block.text, 0
        for group in _overlapping(compounds):
            start = max(done, group[0].start - self._offset)
            end = max(start, *(one.end - self._offset for one in group))
            yield escape(text[done:start]) + _marked(text[start:end], self._offset + start, group)
            done = min(end, len(text))
        kept = max(done, len(text) - OVERLAP) if block.after else len(text)
        yield escape(text[done:kept])
        self._held, self._offset = text[kept:], self._offset + kept


def _caption(block: Block) -> str:
    fields = [
        f"{name}: {cell_text(cell)[:_FIELD_CHARACTERS]}" for name, cell in block.record.items() if cell_text(cell)
    ]
    return f'<p class="record">{escape(" · ".join(fields))}</p>' if fields else ""


def _body(blocks: Iterable[Annotated]) -> Iterator[str]:
    totals: Counter[str] = Counter()
    file, document = None, _Document()
    for block, found in blocks:
        if block.file != file:
            file = block.file
            yield f"<h2>{escape(display_name(file))}</h2>\n"
        if block.offset == 0:
            document = _Document()
            yield f'{_caption(block)}<div class="text">'
        yield "".join(document.add(block, annotations_of(found)))
        yield "" if block.after else "</div>\n"
        totals.update(annotation.relation for annotation in annotations_of(found))
    # The totals are known only now; the style moves them to the top.
    keys = (
        f'<span><mark class="{name}">{name}</mark> {totals[name]:,}: {_MEANINGS[name]}</span>' for name in _MEANINGS
    )
    yield f'<div class="legend">{"".join(keys)}</div>'


def html_chunks(blocks: Iterable[Annotated]) -> Iterator[bytes]:
    parts = chain([page_start("Compound nominalizations", _STYLE)], _body(blocks), [PAGE_END])
    return (part.encode("utf-8", "replace") for part in parts)
