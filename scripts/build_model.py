"""Rebuild the shipped model from a corpus, the benchmark's training files, WordNet and Roget's Thesaurus.

Counting resumes from its cache. Encoding the words needs torch and transformers, unless --keep names the encoder.
"""

import argparse
import shutil
import tempfile
from pathlib import Path

import encode_words
import training_data

from nomdisamb import Counts, count
from nomdisamb.cli.progress import progress
from nomdisamb.features.tuple_vectors import TupleVectors
from nomdisamb.features.vectors import WordVectors
from nomdisamb.io.folders import shipped_folder
from nomdisamb.lexicon import Lexicon
from nomdisamb.lexicon.build import build_lexicon
from nomdisamb.model import storage
from nomdisamb.model.model import Model

KEEPABLE = ("counts", "lexicon", "encoder")
BUILT_FROM = {
    "parser": "spaCy en_core_web_sm 3.8",
    "lexicon": "WordNet 3.0; Roget's Thesaurus (1911)",
    "encoder": encode_words.ENCODER,
    "licence": "CC BY-SA 4.0; the credits are in the model's NOTICE",
}


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("benchmark", type=Path, help="the folder with the benchmark's training and test files")
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"), help="WordNet 3.0's dict folder")
    parser.add_argument("--roget", type=Path, help="Project Gutenberg's eBook 10681, as plain text")
    parser.add_argument("--keep", nargs="+", choices=KEEPABLE, default=[], help="take these from the shipped model")
    parser.add_argument("--output", "-o", type=Path, help="a model folder to write, in place of the shipped model")
    options = parser.parse_args()
    if "lexicon" not in options.keep and options.roget is None:
        parser.error("give --roget, or --keep lexicon")
    return options


def compiled_lexicon(options, counts, folder):
    usage = {kind: dict(zip(counts.words, counts.usage(kind).tolist(), strict=True)) for kind in ("verb", "noun")}
    lexicon = build_lexicon(options.wordnet, options.roget, folder, usage)
    if lexicon.morphology.fingerprint != Lexicon.shipped().morphology.fingerprint:
        lexicon.save(shipped_folder() / "lexicon")
        raise SystemExit("The lemmas have changed, and counting reads the shipped ones: run this again to recount.")
    return lexicon


def untrained_model(options, work):
    with progress("Counting") as report:
        counts = Counts.load() if "counts" in options.keep else count(options.corpus, progress=report)
    lexicon = Lexicon.shipped() if "lexicon" in options.keep else compiled_lexicon(options, counts, work / "lexicon")
    if "encoder" in options.keep:
        encoder = WordVectors.load(shipped_folder() / "encoder.npz")
    else:
        words = encode_words.vocabulary(counts)
        encoder = encode_words.reduced(words, encode_words.embed(words))
    parts = {"lexicon": lexicon, "encoder": encoder}
    if "counts" not in options.keep:
        parts |= {"counts": counts, "tuple_vectors": TupleVectors.from_counts(counts)}
    header = {"built_from": BUILT_FROM, "training": [], "smoothers": {}}
    return Model.load().replace(header, **parts)


def trained(model, options):
    material = training_data.Material(model, options.benchmark, options.corpus)
    course = material.course()
    network, gate = training_data.fit_network(model, course), training_data.fit_gate(model, course)
    return training_data.finished(material, course, network, gate)


def install(folder):
    """models/ is also a Python package, so it is filled rather than replaced. The header goes in last."""
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name == storage.HEADER):
        target = shipped_folder() / entry.name
        if entry.is_dir():
            shutil.rmtree(target, ignore_errors=True)
        shutil.move(entry, target)


def main():
    options = arguments()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.output or Path(scratch, "model")
        storage.check_destination(folder)
        trained(untrained_model(options, Path(scratch)), options).save(folder)
        if options.output is None:
            install(folder)


if __name__ == "__main__":
    main()
