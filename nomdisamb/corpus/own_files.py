"""Tells the files that we wrote from the corpus that they lie beside."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path

from nomdisamb.io.output import is_standard_output
from nomdisamb.io.text import open_binary

# Both `annotate` and `clauses` write these.
_COLUMNS = frozenset({"start", "end", "head_start", "head_end", "verb", "paraphrase"})
_PAGE = re.compile(r'(?is)<!DOCTYPE html>.{0,300}"Content-Security-Policy"\s+content="default-src')


def holds_results(file: str, columns: Iterable[str] = ()) -> bool:
    """Whether the file is a table or a page that we wrote."""
    with open_binary(file) as stored:
        start = stored.read(8192).decode("utf-8", "replace")
    return _COLUMNS.issubset([*columns, *re.findall(r"\w+", start.partition("\n")[0])]) or bool(_PAGE.match(start))


def is_output(file: str, outputs: Collection[Path]) -> bool:
    """A user's own file that is named as the output is still an input, which the command will refuse to replace."""
    real = Path(file).resolve()
    if any(output in real.parents for output in outputs) or is_standard_output(file):
        return True
    if real not in outputs:
        return False
    with open_binary(file) as lines:
        return not real.stat().st_size or holds_results(file) or any(b"NomRel=" in line for line in lines)
