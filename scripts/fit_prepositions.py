"""Cross-validate the network that guesses a verb's preposition, then fit it to all rows and store it in models/."""

import argparse
import json
import lzma
from pathlib import Path

import numpy as np
from training_data import DATA, FOLDS, table

from nomdisamb.answers.noun_phrases import NounPhrases
from nomdisamb.answers.prepositions import ADVERB, CLASSES, NETWORK_FILE, guesses
from nomdisamb.io.folders import shipped_folder
from nomdisamb.labels import NONE, OTHER, PREPOSITION
from nomdisamb.methods.learning import Examples, Recipe, train_network
from nomdisamb.model.model import Model
from nomdisamb.nominals.typed import as_nominals

SOURCES = ("encoder", "classes", "shape", "adjective", "preposition counts")
RECIPE = Recipe(members=2, units=256, epochs=50, penalty=0.15, dropout=0.3, masked_share=0.05)


def labelled(sentences):
    """(source, argument, head, acceptable prepositions) for each argument whose preposition is not written."""
    for row in table(DATA / "prepositions.tsv"):
        yield "data/prepositions.tsv", row["modifier"], row["head"], row["prepositions"].split()
    with lzma.open(sentences, "rt", encoding="utf-8") as file:
        for sentence in map(json.loads, file):
            for head in (head for head in sentence["heads"] if head.get("event") is not False):
                for argument in head["arguments"]:
                    if argument["firm"] and argument["preposition"] and argument["construction"] != PREPOSITION:
                        texts = (sentence["text"][part["start"] : part["end"]] for part in (argument, head))
                        yield sentence["source"], *texts, [argument["preposition"]]


def targets(acceptable):
    """The best counts twice as much as the second."""
    weights = {word: 0.5**rank for rank, word in enumerate(acceptable) if word in CLASSES} or {NONE: 1}
    return [weights.get(word, 0) / sum(weights.values()) for word in CLASSES]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sentences", type=Path, help="the benchmark's arguments-train.jsonl.xz")
    sources, arguments, heads, acceptable = zip(*labelled(parser.parse_args().sentences), strict=True)
    model = Model.load()
    phrases = NounPhrases(model.lexicon, model.counts)
    evidence = model.evidence(as_nominals(list(zip(arguments, heads, strict=True))))
    examples = Examples.of(evidence, SOURCES, np.float32(list(map(targets, acceptable))))
    has_adverb = [bool(phrases.from_modifier(argument, OTHER, False).adverb) for argument in arguments]
    folds, (is_right, is_guessed) = evidence.readings.pair_hashes() % FOLDS, np.zeros((2, len(sources)), bool)
    for fold in range(FOLDS):
        network, rows = train_network(examples.take(folds != fold), CLASSES, RECIPE), np.flatnonzero(folds == fold)
        for row, (word, is_sure) in zip(rows, guesses(evidence.take(rows), network), strict=True):
            is_right[row] = (word if is_sure else ADVERB) in acceptable[row]
            is_guessed[row] = is_sure or has_adverb[row]
    for source in sorted(set(sources)):
        own = np.array(sources) == source
        guessed, right = is_guessed[own].mean(), is_right[own & is_guessed].mean()
        print(f"{source}: {guessed:.0%} of {own.sum():,} guessed, {right:.0%} right")
    train_network(examples, CLASSES, RECIPE).save(shipped_folder() / NETWORK_FILE)


if __name__ == "__main__":
    main()
