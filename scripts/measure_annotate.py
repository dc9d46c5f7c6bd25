"""Measures `annotate`: a sample of its rows for a blind judge, or the spaCy component's cost."""

import argparse
import random
import time
from pathlib import Path

from nomdisamb import annotate
from nomdisamb.corpus.pipeline import DEFAULT_PARSER
from nomdisamb.io.output import write_table
from nomdisamb.io.text import open_text

# No rule was written from these genres, and none of their sentences is labelled in data/.
GENRES = ("news", "nonfiction", "technical", "textbook")
ROWS, WORDS_A_GENRE = 200, 25_000


def paragraphs(corpus, genre, chance):
    lines = []
    for path in sorted(corpus.glob(f"{genre}-*.txt*")):
        with open_text(path) as stream:
            lines += filter(None, map(str.strip, stream))
    chance.shuffle(lines)
    words = 0
    return [line for line in lines if (words := words + len(line.split())) < WORDS_A_GENRE]


def write_sample(corpus, output, seed, model):
    """As many rows from each genre."""
    chance, rows = random.Random(seed), []
    columns = ["modifier", "head", "verb", "relation", "confidence", "paraphrase", "sentence"]
    for genre in GENRES:
        found = list(annotate(paragraphs(corpus, genre, chance), model=model))
        rows += [
            [genre, *(getattr(one, name) for name in columns)] for one in chance.sample(found, ROWS // len(GENRES))
        ]
    write_table(["genre", *columns], [rows], output, "tsv")


def timed(work):
    started = time.process_time()
    return list(work), time.process_time() - started


def report_component(corpus, model):
    """Each round has new text. The first also opens the model."""
    import spacy

    whole, component = spacy.load(DEFAULT_PARSER), spacy.blank("en").add_pipe("nomdisamb", config={"model": model})
    for genre in GENRES[:2]:
        docs, whole_seconds = timed(whole.pipe(paragraphs(corpus, genre, random.Random(0))))
        seconds, tokens = timed(component.pipe(docs))[1], sum(map(len, docs))
        print(f"{tokens:,} tokens: in nlp.pipe the component adds {seconds:.1f} s, {seconds / whole_seconds:.1%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder of text files named GENRE-*.txt, compressed or not")
    parser.add_argument("--sample", type=Path, help=f"write {ROWS} random rows here; do not time")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--model", default="shipped")
    options = parser.parse_args()
    if options.sample:
        write_sample(options.corpus, options.sample, options.seed, options.model)
    else:
        report_component(options.corpus, options.model)


if __name__ == "__main__":
    main()
