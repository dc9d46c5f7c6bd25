"""Keeps each shard's parse and counts under a key. An entry that cannot be read is as good as absent."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np

from nomdisamb.corpus.parse import Parse
from nomdisamb.counts import storage
from nomdisamb.counts.counts import Counts
from nomdisamb.counts.relations import TUPLE_RELATIONS
from nomdisamb.counts.table import Table
from nomdisamb.errors import InputError, ModelError
from nomdisamb.io.arrays import load_arrays, reading, save_arrays
from nomdisamb.io.atomic import atomic_file
from nomdisamb.io.derived import cache_folder
from nomdisamb.io.text import PathLike

# The folders within the cache. The last is that of `io.derived`.
KINDS = ("parses", "counts", "arrays")


class Cache:
    def __init__(self, folder: PathLike | None = None) -> None:
        self.folder = Path(folder or cache_folder()).absolute()

    def path(self, kind: str, key: str) -> Path:
        return self.folder / kind / key[:2] / f"{key}.npz"

    @contextmanager
    def _writing(self, path: Path) -> Iterator[None]:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            yield
        except OSError as error:
            raise InputError(
                f"the cache {self.folder} cannot be written ({error.strerror}): make room, or name another with --cache"
            ) from None

    def parse(self, key: str) -> Parse | None:
        path = self.path("parses", key)
        with suppress(ModelError), reading(path), path.open("rb") as file:
            return Parse.load(file)
        return None

    def keep_parse(self, key: str, parse: Parse) -> None:
        path = self.path("parses", key)
        with self._writing(path), atomic_file(path) as file:
            parse.save(file)

    def counts(self, key: str) -> Counts | None:
        path = self.path("counts", key)
        with suppress(ModelError), reading(path):
            arrays = load_arrays(path)
            words, usage = storage.words_of(arrays)
            tables = {
                name: Table.from_arrays({part: arrays[f"{name}.{part}"] for part in ("gaps", "counts")}, len(words))
                for name in (TUPLE_RELATIONS[number] for number in arrays["relations"])
            }
            return Counts(words, usage, tables, int(arrays["tokens"]))
        return None

    def keep_counts(self, key: str, counts: Counts) -> None:
        arrays = storage.word_arrays(counts.words, counts._usage)
        arrays["tokens"] = np.array(counts.tokens)
        arrays["relations"] = np.array([TUPLE_RELATIONS.index(name) for name in counts._tables], np.int64)
        for name, table in counts._tables.items():
            arrays |= {f"{name}.{part}": array for part, array in table.to_arrays().items()}
        path = self.path("counts", key)
        with self._writing(path):
            save_arrays(path, arrays)
