"""What the shipped model learns from, and the recipe that turns it into its two networks.

The sources' weights were set by judgement. The recipe, the calibration and the weight of unmarked candidates were
chosen on fold 0 of cross_validate.py's folds. The test files are read only to leave their pairs and sentences out.
"""

import csv
import lzma
import re
import zlib
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import numpy as np

from nomdisamb.corpus.pipeline import DEFAULT_PARSER
from nomdisamb.features.sources import sources_for
from nomdisamb.labels import DRIFTED, NONE, OUTCOMES, UNRELATED, VERBAL
from nomdisamb.methods.learned import LEARNED, LearnedMethod
from nomdisamb.methods.learning import Examples, Recipe, one_hot, train_network
from nomdisamb.model import training
from nomdisamb.model.lessons import Course, Example, find_marked, from_compounds, from_marked, lesson
from nomdisamb.nominals.labelled import read_labelled
from nomdisamb.nominals.nominal import Nominal
from nomdisamb.nominals.sentences import MarkedArgument, MarkedHead, MarkedSentence, read_sentences
from nomdisamb.smoothing.registry import SMOOTHERS

DATA = Path(__file__).resolve().parent.parent / "data"
FOLDS = 5
# For each file or source: how much a row counts for the network, and for the gate.
COMPOUND_WEIGHTS = {
    "train.tsv": (3.0, 0.0),
    "compounds.tsv": (0.7, 0.4),
    "adjectives.tsv": (1.5, 0.4),
    "names.tsv": (1.5, 0.4),
    "amounts.tsv": (2.0, 0.0),
    "contexts.tsv": (2.0, 0.0),
    "non-nominalizations.tsv": (0.0, 1.0),
}
# The third is the share of that weight for a candidate that the source left unmarked, often by oversight.
SENTENCE_WEIGHTS = {
    "qanom": (1.5, 0.5, 0.35),
    "ewt": (1.2, 0.5, 0.6),
    "framenet": (0.5, 0.2, 0.6),
    "corpus-marks.tsv": (1.0, 1.0, 1.0),
    "news.jsonl": (1.0, 1.0, 1.0),
}
# Each found argument is also shown as a user would type it, with this share of its weight.
TYPED_COMPOUND, TYPED_PHRASE = 0.6, 0.25
RECIPE = Recipe(members=3, units=256, epochs=20, penalty=0.08, masked_share=0.09)
GATE_RECIPE = Recipe(members=2, units=128, epochs=8, penalty=0.1)
# The offsets are for each of OUTCOMES and SENSES. The last makes the gate doubt before it refuses.
TEMPERATURE, OFFSETS = 1.1, (0.1, 0.0, -0.15, -0.1)
GATE_TEMPERATURE, GATE_OFFSETS = 1.0, (-0.1, 0.0, -2.5)


def table(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def benchmark_rows(benchmark):
    """The rows of train.tsv whose label is firm."""
    path = benchmark / "train.tsv"
    return read_labelled(path).take(np.array([row["firm"] == "yes" for row in table(path)]))


def corpus_sentences(corpus):
    """data/corpus-marks.tsv holds offsets only, so each sentence is fetched from its shard."""
    sentences = []
    for shard, rows in groupby(table(DATA / "corpus-marks.tsv"), lambda row: row["shard"]):
        lines = lzma.decompress((corpus / f"{shard}.txt.xz").read_bytes()).decode().split("\n")
        for (line, start, end), own in groupby(
            rows, lambda row: (int(row["line"]), int(row["start"]), int(row["end"]))
        ):
            heads = []
            for row in own:
                marks = (mark.split(":") for mark in row["arguments"].split())
                arguments = tuple(MarkedArgument(int(first), int(last), label) for first, last, label in marks)
                heads.append(
                    MarkedHead(int(row["head_start"]), int(row["head_end"]), arguments, row["verbal"] == "yes")
                )
            sentences.append(MarkedSentence(lines[line - 1][start:end], tuple(heads), "corpus-marks.tsv"))
    return sentences


def _ends(text):
    """The same sentence is tokenized and cut differently in different copies."""
    letters = re.sub("[^a-z]", "", text.lower())
    return {letters[:40], letters[-40:]} - {""}


def training_sentences(benchmark, corpus):
    tests = [one.text for one in read_sentences(benchmark / "arguments-test.jsonl.xz")]
    tests += [row["sentence"] for row in table(benchmark / "test.tsv")]
    banned = {end for text in tests for end in _ends(text)}
    news = [one._replace(source="news.jsonl") for one in read_sentences(DATA / "news.jsonl")]
    sentences = [*read_sentences(benchmark / "arguments-train.jsonl.xz"), *corpus_sentences(corpus), *news]
    return [one for one in sentences if banned.isdisjoint(_ends(one.text))]


def fold_of(text):
    return zlib.crc32(text.encode()) % FOLDS


def pair_folds(model, nominals):
    return model.evidence(nominals).readings.pair_hashes() % FOLDS


def _scaled(course, weights):
    return Course(
        *(
            [one._replace(weights=[weight * factor for weight in one.weights]) for one in examples if factor]
            for examples, factor in zip(course, weights, strict=True)
        )
    )


def _as_typed(example):
    nominal, place = example.nominal, example.nominal.place
    for argument, label, weight in zip(nominal.arguments, example.labels, example.weights, strict=True):
        site = argument.site
        if site and label != UNRELATED and not site.is_shared:
            words = argument._replace(site=None)
            if site.is_adjacent:
                sentence = place.passage.written(place.sentence)
                yield Example(Nominal(nominal.head, (words,), sentence), [label], [weight * TYPED_COMPOUND])
            elif argument.construction not in ("compound", "adjective") and len(place.sites) == 1:
                yield Example(Nominal(nominal.head, (words,)), [label], [weight * TYPED_PHRASE])


def _without_pairs(model, examples, hashes):
    """An argument whose pair of lemmas is among `hashes` gets no weight."""
    readings = model.evidence([one.nominal for one in examples]).readings
    kept = iter((~np.isin(readings.pair_hashes(), hashes)).tolist())
    examples = [one._replace(weights=[weight * next(kept) for weight in one.weights]) for one in examples]
    return [one for one in examples if any(one.weights)]


def _with_three_senses(model, course, judged):
    """A head that is not verbal has drifted if it is a doer or takes arguments elsewhere, and is otherwise plain.

    `judged` are the senses that were judged in a sentence. Other sources mark the arguments of any noun that has a
    verb, so they do not count as calling a head verbal that the judges seldom did.
    """

    def head_of(example):
        return model.lexicon.morphology.noun(example.nominal.head.lower())

    with_arguments = Counter(
        head_of(one)
        for one in course.relations
        if any(label in OUTCOMES[:2] and weight > 0.45 for label, weight in zip(one.labels, one.weights, strict=True))
    )
    not_verbal = Counter(head_of(one) for one in course.senses if one.labels[0] != VERBAL)
    verdicts, is_judged = Counter((head_of(one), one.labels[0]) for one in judged), {id(one.nominal) for one in judged}
    senses = []
    for one in course.senses:
        head = head_of(one)
        if one.labels[0] != VERBAL:
            is_doer = model.lexicon.denotation(head) in ("agent", "patient")
            senses.append(
                one._replace(labels=[DRIFTED if is_doer or with_arguments[head] > 0.03 * not_verbal[head] else NONE])
            )
        elif id(one.nominal) in is_judged or verdicts[head, DRIFTED] < 3 + 2 * verdicts[head, VERBAL]:
            senses.append(one)
    return Course(course.relations, senses)


class Material:
    """Every labelled compound and marked sentence, parsed once."""

    def __init__(self, model, benchmark, corpus):
        self.model = model
        self.compounds = {name: read_labelled(DATA / name) for name in COMPOUND_WEIGHTS if name != "train.tsv"}
        self.compounds["train.tsv"] = benchmark_rows(benchmark)
        self.sentences = training_sentences(benchmark, corpus)
        self.marked = find_marked(model, self.sentences, DEFAULT_PARSER)
        held_out = read_labelled([benchmark / "test.tsv", *sorted(DATA.glob("*held-out.tsv"))])
        self.held_out_pairs = model.evidence(held_out.nominals).readings.pair_hashes()

    def course(self, without_fold=None):
        """A fold holds out whole sentences, and whole pairs of the compounds."""
        model, pairs, parts = self.model, [self.held_out_pairs], []
        for name, data in self.compounds.items():
            parts.append(_scaled(from_compounds(data), COMPOUND_WEIGHTS[name]))
            hashes = model.evidence(data.nominals).readings.pair_hashes()
            pairs.append(hashes[hashes % FOLDS == without_fold])
        by_source, judged = defaultdict(list), []
        for sentence, marked in zip(self.sentences, self.marked, strict=True):
            if fold_of(sentence.text) != without_fold:
                by_source[sentence.source] += marked
        for source, marked in by_source.items():
            *weights, unmarked = SENTENCE_WEIGHTS[source]
            course = _scaled(from_marked(marked, unmarked), weights)
            judged += course.senses if source not in ("ewt", "framenet") else []
            parts += [course, Course([typed for one in course.relations for typed in _as_typed(one)], [])]
        if without_fold is not None:
            # train.tsv was drawn from the benchmark's sentences, so a held-out sentence may be among its rows.
            held = {one.text for one in self.sentences if fold_of(one.text) == without_fold}
            parts = [
                Course(*([one for one in own if one.nominal.sentence not in held] for own in part)) for part in parts
            ]
        whole = Course(*(_without_pairs(model, examples, np.concatenate(pairs)) for examples in Course.joined(parts)))
        return _with_three_senses(model, whole, judged)


def fit_network(model, course, recipe=RECIPE, sources=None):
    evidence, labels, weights = lesson(model, course.relations)
    examples = Examples.of(evidence, sources or sources_for(evidence, SMOOTHERS), one_hot(labels, OUTCOMES, weights))
    return replace(train_network(examples, OUTCOMES, recipe), temperature=TEMPERATURE, offsets=np.float32(OFFSETS))


def fit_gate(model, course, recipe=GATE_RECIPE):
    gate = training.fit_gate(lesson(model, course.senses), recipe)
    return replace(gate, temperature=GATE_TEMPERATURE, offsets=np.float32(GATE_OFFSETS))


def finished(material, course, network, gate):
    """The paper's methods are fitted to train.tsv alone."""
    model = material.model.with_methods({LEARNED: LearnedMethod(network)}).replace(gate=gate)
    benchmark = from_compounds(material.compounds["train.tsv"]).relations
    model = training.with_rules(model, lesson(model, _without_pairs(model, benchmark, material.held_out_pairs)))
    files = [*COMPOUND_WEIGHTS, "arguments-train.jsonl", "corpus-marks.tsv", "news.jsonl"]
    return training.recorded(model, [lesson(model, examples) for examples in course], files, afresh=True)
