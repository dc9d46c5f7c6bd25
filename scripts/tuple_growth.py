"""Prints how tuple types grow with the corpus, and fits Heaps' law. Usage: tuple_growth.py CORPUS...

It takes the shards in a fixed random order. After `nomdisamb count`, they all come from the cache.
"""

import random
import sys

import numpy as np

from nomdisamb import Counts
from nomdisamb.corpus.pipeline import DEFAULT_PARSER
from nomdisamb.corpus.sources import SourceReader, open_files
from nomdisamb.counts.counting import Run
from nomdisamb.counts.relations import TUPLE_RELATIONS
from nomdisamb.counts.shards import count_shard
from nomdisamb.labels import SUBJECT

SHARES = (1 / 16, 1 / 8, 1 / 4, 1 / 2, 1)


def main() -> None:
    with open_files(sys.argv[1:], SourceReader()) as files:
        parts = [count_shard(shard) for shard in Run(files).shards(DEFAULT_PARSER, None)]
    random.Random(0).shuffle(parts)
    rows = []
    print("tokens\twords\ttuple types")
    for share in SHARES:
        counts = Counts.sum(parts[: max(1, round(share * len(parts)))])
        types = sum(len(counts.table(relation).keys) for relation in TUPLE_RELATIONS if relation != SUBJECT)
        rows.append((counts.tokens, len(counts.words), types))
        print(*rows[-1], sep="\t")
    tokens, *grown = np.log(rows).T
    print("exponent", *(f"{np.polyfit(tokens, column, 1)[0]:.2f}" for column in grown), sep="\t")


if __name__ == "__main__":
    main()
