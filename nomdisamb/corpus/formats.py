"""Tells from a file's name and first lines what kind of corpus it is."""

import re
from pathlib import Path

from nomdisamb.errors import InputError
from nomdisamb.io.layouts import Layout, column_key
from nomdisamb.io.tables import JSON_OBJECT, OTHER_WORKBOOK_SUFFIXES, TABLE_SUFFIXES
from nomdisamb.io.text import display_name, suffix_of

TEXT, CONLLU, TABLE, DOCBIN = INPUT_FORMATS = ("text", "conllu", "table", "docbin")
# CoNLL-U whose first line names other columns than the usual ten, and the tables that only `count` reads.
CONLLU_PLUS, TUPLES = "conllu-plus", "tuples"

_BY_SUFFIX = dict.fromkeys((".conllu", ".conll", ".conllup", ".cupt"), CONLLU) | {".spacy": DOCBIN}
_BY_SUFFIX |= dict.fromkeys((*TABLE_SUFFIXES, *OTHER_WORKBOOK_SUFFIXES), TABLE)
_ABOUT_THE_CORPUS = frozenset({"readme", "license", "licence", "copying", "notice", "manifest", "sources", "changelog"})
_NOT_PROSE = ".bak .bib .cfg .css .docx .ini .ipynb .js .log .npz .pdf .pl .py .r .rtf .sh .svg .toml .yaml .yml"
_CONLLU_ROW = re.compile(r"#\s*global\.columns\s*=|1(?:-\d+)?(?:\t[^\t]*){9}")
# The commonest tags of the Penn Treebank, TreeTagger, CLAWS and Universal Dependencies.
_TAG = r"(?:N[NP][PS012]{0,2}|V[BV][DGNPZ0]?|DT|AT0|JJ|AJ0|NOUN|PROPN|VERB|DET|ADJ|ADP)"
_TAG_IN_A_COLUMN = re.compile(rf"(?m)^(?:(?:[^\t\n]+\t){{1,4}}|\S+ +|\d+ +\S+ +\S+ +){_TAG}(?!\S)")
_TAG_ON_A_WORD = re.compile(rf"\w[/_|](?i:{_TAG}|AT)\b|\({_TAG} ")


def is_beside_the_corpus(file: str) -> bool:
    """Whether a file that was found in a folder is, by its name, a note on the corpus or no prose."""
    return Path(file).name.partition(".")[0].lower() in _ABOUT_THE_CORPUS or suffix_of(file) in _NOT_PROSE.split()


def format_by_name(file: str) -> str | None:
    return _BY_SUFFIX.get(suffix_of(file))


def _is_tagged(lines: list[str]) -> bool:
    text = "\n".join(line for line in lines if not line.startswith(("#", "<")))
    in_columns, on_words = len(_TAG_IN_A_COLUMN.findall(text)), len(_TAG_ON_A_WORD.findall(text))
    return in_columns > max(1, text.count("\n") / 4) or on_words > max(1, len(text.split()) / 6)


def format_by_opening(file: str, opening: str, tuples: Layout | None) -> str:
    """What is neither prose nor a form that we read is refused, so that it is never parsed as prose."""
    lines = [line for line in opening.lstrip("\ufeff").splitlines() if line.strip()]
    first_row = next((line for line in lines if not line.startswith("#")), "")
    if any(map(_CONLLU_ROW.match, [*lines[:1], first_row])):
        return CONLLU
    cells = [re.split(r"[\t,;|]", line) for line in lines[:5]]
    if JSON_OBJECT.match(opening) or (tuples and any(tuples.fits(row, {}) for row in cells)):
        return TABLE
    name, header = display_name(file), list(map(column_key, cells[0] if cells else []))
    has_text_column = len(header) > 1 and "text" in header and max(map(len, header)) < 20
    if has_text_column or re.match(r'\s*\[\s*\{\s*"', opening):
        raise InputError(f"{name} looks like a table: give --text-column, or --input-format text")
    if _is_tagged(lines):
        raise InputError(f"{name} looks like tagged text: give plain text or parsed CoNLL-U, or --input-format text")
    return TEXT
