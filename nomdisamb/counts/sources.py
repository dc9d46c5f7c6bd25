"""Decides which of a user's files are corpus, and in what format."""

import re
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from nomdisamb.counts.tuple_tables import is_tuple_table, starts_with_header
from nomdisamb.errors import InputError, NomdisambWarning
from nomdisamb.io.tables import TABLE_SUFFIXES
from nomdisamb.io.text import STANDARD_INPUT, PathLike, find_files, open_text, suffix_of

TEXT, CONLLU, DOCBIN, TUPLES = FORMATS = ("text", "conllu", "docbin", "tuples")

_BY_SUFFIX = {".conllu": CONLLU, ".conll": CONLLU, ".spacy": DOCBIN, **dict.fromkeys(TABLE_SUFFIXES, TUPLES)}
_TEXT_SUFFIXES = (".txt", ".text", "")
_NOT_CORPUS = frozenset({"readme", "license", "licence", "copying", "notice", "manifest"})
_CONLLU_START = re.compile(r"(?:(?:#[^\n]*|[ \t]*)\n)*1(?:-\d+)?(?:\t[^\t\n]*){9}")


class Source(NamedTuple):
    """A pipe has no size, and no format unless the user gave one: it can be opened only once."""

    path: str
    format: str | None
    size: int | None


def format_of_opening(opening: str) -> str:
    opening = "\n".join(opening.lstrip("\ufeff").splitlines())
    return CONLLU if _CONLLU_START.match(opening) else TUPLES if starts_with_header(opening) else TEXT


def _format_of_file(path: str, is_named: bool, encoding: str | None) -> str | None:
    suffix = suffix_of(path)
    if found := _BY_SUFFIX.get(suffix):
        return found if is_named or found != TUPLES or is_tuple_table(path, encoding) else None
    if not is_named and (suffix not in _TEXT_SUFFIXES or Path(path).name.partition(".")[0].lower() in _NOT_CORPUS):
        return None
    with open_text(path, encoding) as stream:
        return format_of_opening(stream.opening)


def find_sources(paths: Iterable[PathLike], input_format: str | None, encoding: str | None) -> list[Source]:
    if input_format not in (None, *FORMATS):
        raise InputError(f"{input_format!r} is not an input format: use one of {', '.join(FORMATS)}")
    sources, passed_over = [], []
    for path, is_named in find_files(paths):
        if path == STANDARD_INPUT or not Path(path).is_file():
            sources.append(Source(path, input_format or _BY_SUFFIX.get(suffix_of(path)), None))
        elif found := input_format or _format_of_file(path, is_named, encoding):
            sources.append(Source(path, found, Path(path).stat().st_size))
        else:
            passed_over.append(Path(path).name)
    listed = ", ".join(passed_over[:5]) + (f" and {len(passed_over) - 5:,} more" if len(passed_over) > 5 else "")
    if not sources:
        others = f", or give --input-format to read {listed}" if listed else ""
        raise InputError(f"no corpus file was found: name .txt, .conllu or .spacy files or tuple tables{others}")
    if passed_over:
        message = f"passed over {listed}: to count such a file, name it or give --input-format"
        warnings.warn(message, NomdisambWarning, stacklevel=3)
    return sources
