"""Train the peers on the shipped model's labelled compounds, and score each beside it on test.tsv.

Needs torch and transformers. RoBERTa takes about an hour on one core, and keeps a checkpoint in the working folder.
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
import training_data
from encode_words import embed
from figures import figures, show
from sklearn.kernel_approximation import Nystroem
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from nomdisamb.labels import RELATIONS
from nomdisamb.model import verdicts
from nomdisamb.model.model import Model
from nomdisamb.nominals.labelled import Labelled, read_labelled

EPOCHS, BATCH, CHECKPOINT = 1, 64, Path("roberta-compounds.pt")


def head_majority(model, train, test):
    by_head = defaultdict(Counter)
    for head, label in zip(model.evidence(train.nominals).readings.head_nouns, train.labels, strict=True):
        by_head[head][label] += 1
    prior = np.array([np.mean(train.labels == label) for label in RELATIONS])
    heads = model.evidence(test.nominals).readings.head_nouns
    return np.array([[by_head[head][label] for label in RELATIONS] for head in heads]) + prior


def minilm(model, train, test):
    words = sorted({word for data in (train, test) for one in data.nominals for word in (one.main.text, one.head)})
    vectors = dict(zip(words, embed(words, "sentence-transformers/all-MiniLM-L6-v2"), strict=True))
    taught, asked = ([np.r_[vectors[one.main.text], vectors[one.head]] for one in d.nominals] for d in (train, test))
    # An exact kernel is too slow for this many rows.
    learner = make_pipeline(Nystroem(gamma=0.5, n_components=4000, random_state=0), LinearSVC(dual=True, tol=0.1))
    learner.fit(np.array(taught), train.labels, linearsvc__sample_weight=train.weights)
    return learner.decision_function(asked)[:, [list(learner.classes_).index(label) for label in RELATIONS]]


def with_sentence(nominal):
    return f" {nominal.main.text} {nominal.head}" + (nominal.sentence and f"</s></s>{nominal.sentence}")


def roberta(model, train, test):
    import torch
    import transformers
    from roberta import NAME, fine_tune

    torch.manual_seed(0)
    tokenizer = transformers.AutoTokenizer.from_pretrained(NAME)
    network = transformers.AutoModelForSequenceClassification.from_pretrained(NAME, num_labels=len(RELATIONS))
    texts, asked = (list(map(with_sentence, data.nominals)) for data in (train, test))
    labels, weights = torch.tensor([RELATIONS.index(label) for label in train.labels]), torch.tensor(train.weights)

    def logits(texts):
        return network(**tokenizer(texts, padding=True, truncation=True, return_tensors="pt")).logits

    def loss_of(rows):
        losses = torch.nn.functional.cross_entropy(logits([texts[row] for row in rows]), labels[rows], reduction="none")
        return (losses * weights[rows]).mean()

    fine_tune(network, loss_of, [len(ids) for ids in tokenizer(texts)["input_ids"]], BATCH, EPOCHS, CHECKPOINT)
    with torch.inference_mode():
        return torch.cat([logits(asked[start : start + 8]) for start in range(0, len(asked), 8)]).numpy()


def training_rows(model, benchmark, test, most_rows):
    parts = []
    for name, (weight, _) in training_data.COMPOUND_WEIGHTS.items():
        data = (
            training_data.benchmark_rows(benchmark) if name == "train.tsv" else read_labelled(training_data.DATA / name)
        )
        data = data.take(np.random.default_rng(0).permutation(len(data)) < most_rows)
        parts += [Labelled(data.nominals, data.labels, data.weights * weight)] if weight else []
    train = Labelled.joined(parts)
    taught, asked = (model.evidence(data.nominals).readings.pair_hashes() for data in (train, test))
    return train.take(~np.isin(taught, asked))


PEERS = {"head-majority": head_majority, "minilm": minilm, "roberta": roberta}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("benchmark", type=Path, help="the folder with train.tsv and test.tsv")
    parser.add_argument("--only", nargs="+", choices=["nomdisamb", *PEERS], default=["nomdisamb", *PEERS])
    parser.add_argument("--most-rows", type=int, default=np.inf, help="train on a sample of each longer file")
    options = parser.parse_args()
    model, test = Model.load(), read_labelled(options.benchmark / "test.tsv")
    train, never = training_rows(model, options.benchmark, test, options.most_rows), np.zeros(len(test), bool)
    for name in options.only:
        if name in PEERS:
            show(name, figures(PEERS[name](model, train, test), never, test))
        else:
            evidence = model.evidence(test.nominals)
            found = verdicts.probabilities(model, evidence, model.learned)
            show(name, figures(found, verdicts.refused(model, evidence), test))
            show(f"{name}, answering every row as the peers do", figures(found, never, test))


if __name__ == "__main__":
    main()
