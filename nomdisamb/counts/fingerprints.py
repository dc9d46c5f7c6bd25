"""Hashes of all that decides a parse or a count, so that a cache or a worker is never out of step."""

import hashlib
import re
from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

import nomdisamb
from nomdisamb.corpus.pipeline import not_installed
from nomdisamb.lexicon import Lexicon

_PACKAGE = Path(nomdisamb.__file__).parent
_IMPORT = re.compile(r"^ *from nomdisamb\.([\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)


def digest(parts: Iterable[str | bytes]) -> str:
    whole = hashlib.sha256()
    for part in parts:
        whole.update(hashlib.sha256(part.encode("utf-8", "surrogatepass") if isinstance(part, str) else part).digest())
    return whole.hexdigest()


def code_files(module: str) -> list[Path]:
    """The file of one of our modules, such as "corpus.pipeline", and of all that it imports from us, however far."""
    found: list[Path] = []
    names = [module]
    for name in names:
        stem = _PACKAGE.joinpath(*name.split("."))
        file = stem / "__init__.py" if stem.is_dir() else stem.with_suffix(".py")
        if file not in found and file.is_file():
            found.append(file)
            for package, members in _IMPORT.findall(file.read_text("utf-8")):
                names += [package, *(f"{package}.{member}" for member in re.findall(r"\b[a-z]\w*", members))]
    return found


@cache
def of_code(module: str) -> str:
    return digest(file.read_text("utf-8") for file in code_files(module))


def _of_folder(folder: Path) -> str:
    def of_file(path: Path) -> bytes:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").digest()

    return digest(of_file(path) for path in sorted(folder.rglob("*")) if path.is_file() and path.suffix != ".pyc")


@cache
def of_lexicon() -> str:
    return _of_folder(Lexicon.shipped().folder)


def of_rules() -> str:
    return digest([of_code("counts.shards"), of_lexicon()])


def of_parser(name: str) -> str:
    """Covers the pipeline's weights, since one that is trained again may keep its name and version."""
    package = find_spec(name) if name.isidentifier() else None
    folder = Path(package.origin).parent if package and package.origin else Path(name)
    if not (folder / "meta.json").is_file():
        raise not_installed(name)
    return digest([of_code("corpus.pipeline"), version("spacy"), _of_folder(folder)])
