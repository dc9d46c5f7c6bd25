"""Measures `annotate`: what it finds in labelled sentences, the spaCy component's cost, and a sample of finds to judge.

python scripts/measure_annotate.py --labelled BENCHMARK/test.tsv --corpus CORPUS/ [--sample finds.tsv]
"""

import argparse
import csv
import random
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

from nomdisamb import annotate
from nomdisamb.answers.labelling import label_all
from nomdisamb.corpus.cutting import passages
from nomdisamb.corpus.pipeline import DEFAULT_PARSER
from nomdisamb.io.output import write_table
from nomdisamb.io.text import open_text


def report_labelled(path: Path, model: str) -> None:
    with path.open(encoding="utf-8", newline="") as file:
        table = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        rows = [row for row in table if row["sentence"] and row["label"] in ("subject", "object")]
    relations: dict[int, str] = {}
    for one in annotate([row["sentence"] for row in rows], model=model):
        place = one.record["row"] - 1
        modifier, head = rows[place]["modifier"].lower(), rows[place]["head"].lower()
        # The benchmark gives only the last word of a longer modifier.
        if one.head.lower() == head and f" {one.modifier.lower()}".endswith((f" {modifier}", f"-{modifier}")):
            relations.setdefault(place, one.relation)
    found = [rows[place] for place in relations]
    triples = [(row["modifier"], row["head"], row["sentence"]) for row in found]
    print(f"found: {len(found)} of {len(rows)} = {len(found) / len(rows):.1%}")
    for name, answers in {
        "annotate": list(relations.values()),
        "label --other": [answer.relation for answer in label_all(triples, other=True, model=model)],
        "label": [answer.relation for answer in label_all(triples, model=model)],
    }.items():
        right = sum(answer == row["label"] for answer, row in zip(answers, found, strict=True))
        print(f"right among those, {name}: {right / len(found):.1%} ({answers.count('other')} called other)")


def genre_texts(corpus: Path, skipped: int, characters: int) -> dict[str, str]:
    """Whole lines from the first file of each genre. A file's genre is the first part of its name."""
    files = {file.name.split("-")[0]: file for file in sorted(corpus.glob("*.txt*"), reverse=True)}
    texts = {}
    for genre, file in sorted(files.items()):
        with open_text(file) as stream:
            stream.read(skipped)
            texts[genre] = stream.read(characters).partition("\n")[2].rpartition("\n")[0]
    return texts


def timed(work: Iterable[Any]) -> tuple[list[Any], float]:
    started = time.process_time()
    return list(work), time.process_time() - started


def report_component(corpus: Path, model: str) -> None:
    """Each round has new text. The first also loads the model and builds its tables."""
    import spacy

    whole = spacy.load(DEFAULT_PARSER)
    component: Any = spacy.blank("en").add_pipe("nomdisamb", config={"model": model})
    for skipped in (50_000, 200_000):
        texts = genre_texts(corpus, skipped, 100_000).values()
        docs, whole_seconds = timed(whole.pipe(paragraph for text in texts for _, paragraph in passages(text)))
        seconds, tokens = timed(component.pipe(docs))[1], sum(map(len, docs))
        print(f"{tokens:,} tokens: in nlp.pipe the component adds {seconds:.1f} s, {seconds / whole_seconds:.1%}")
    print(f"called on one paragraph at a time, it takes {1000 * timed(map(component, docs))[1] / len(docs):.1f} ms")


def write_sample(texts: dict[str, str], output: Path, size: int, model: str) -> None:
    finds = [
        (genre, one.modifier, one.head, one.verb, one.relation, one.sentence)
        for genre, text in texts.items()
        for one in annotate(text, model=model)
    ]
    columns = ["genre", "modifier", "head", "verb", "relation", "sentence"]
    write_table(columns, [random.Random(0).sample(finds, min(size, len(finds)))], output, "tsv")
    print(f"sampled from {len(finds):,} finds in {len(texts)} genres")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--labelled", type=Path, help="a TSV file with modifier, head, label and sentence")
    parser.add_argument("--corpus", type=Path, help="a folder of text files named GENRE-*.txt, compressed or not")
    parser.add_argument("--sample", type=Path, help="write 200 random finds from the corpus here; do not time")
    parser.add_argument("--model", default="shipped")
    arguments = parser.parse_args()
    with threadpool_limits(1):
        if arguments.labelled:
            report_labelled(arguments.labelled, arguments.model)
        if arguments.corpus and arguments.sample:
            write_sample(genre_texts(arguments.corpus, 800_000, 100_000), arguments.sample, 200, arguments.model)
        elif arguments.corpus:
            report_component(arguments.corpus, arguments.model)


if __name__ == "__main__":
    main()
