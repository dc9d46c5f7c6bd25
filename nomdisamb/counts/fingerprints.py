"""Hashes of all that decides a parse or a count, so that a cache or a worker is never out of step."""

import hashlib
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from nomdisamb.errors import MissingDependencyError
from nomdisamb.lexicon import Lexicon

PARSING_CODE = ("corpus/batched", "corpus/parse", "corpus/cutting", "corpus/pipeline")
COUNTING_CODE = (
    *("counts/predications", "counts/extraction", "counts/relations", "counts/counts", "counts/work"),
    *("counts/table", "counts/tally", "counts/cache", "corpus/conllu", "corpus/parse", "corpus/penn"),
    *("corpus/tree", "lexicon/inflection", "lexicon/morphology", "lexicon/normalise", "lexicon/spelling"),
)


def digest(parts: Iterable[str | bytes]) -> str:
    whole = hashlib.sha256()
    for part in parts:
        whole.update(hashlib.sha256(part.encode("utf-8", "surrogatepass") if isinstance(part, str) else part).digest())
    return whole.hexdigest()


@cache
def _code(modules: tuple[str, ...]) -> str:
    return digest(files("nomdisamb").joinpath(f"{module}.py").read_text("utf-8") for module in modules)


def _file(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def of_rules() -> str:
    return digest([_code(COUNTING_CODE), Lexicon.shipped().morphology.fingerprint])


def of_parser(name: str) -> str:
    """Covers the pipeline's weights, since one that is trained again may keep its name and version."""
    from spacy import util

    folder = util.get_package_path(name) if name.isidentifier() and util.is_package(name) else Path(name)
    if not (folder / "meta.json").is_file():
        raise MissingDependencyError(
            f"the spaCy pipeline {name!r} is not installed: run `python -m spacy download {name}`"
        )
    stored = sorted(path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return digest([_code(PARSING_CODE), version("spacy"), *map(_file, stored)])
