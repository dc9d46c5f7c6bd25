"""Train the peers on the shipped model's own training rows, and score each beside it on test.tsv.

Needs torch and transformers. RoBERTa takes about half an hour on one core that has bfloat16.
"""

import argparse
from collections import Counter, defaultdict

import numpy as np
import training_data
from encode_words import embed
from figures import figures, show
from sklearn.kernel_approximation import Nystroem
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from nomdisamb.labels import RELATIONS
from nomdisamb.model.model import Model
from nomdisamb.nominals.labelled import read_labelled
from nomdisamb.nominals.window import find_window

ROBERTA = "FacebookAI/roberta-base"
EPOCHS, BATCH, RATE = 2, 64, 5e-5


def head_majority(model, train, test):
    by_head = defaultdict(Counter)
    for head, label in zip(model.reader.read(train.compounds).head_nouns, train.labels, strict=True):
        by_head[head][label] += 1
    prior = np.array([np.mean(train.labels == label) for label in RELATIONS])
    heads = model.reader.read(test.compounds).head_nouns
    return np.array([[by_head[head][label] for label in RELATIONS] for head in heads]) + prior


def minilm(model, train, test):
    words = sorted({word for data in (train, test) for compound in data.compounds for word in compound[:2]})
    vectors = dict(zip(words, embed(words, "sentence-transformers/all-MiniLM-L6-v2"), strict=True))
    taught, asked = ([np.r_[vectors[one.modifier], vectors[one.head]] for one in d.compounds] for d in (train, test))
    # An exact kernel is too slow for this many rows.
    learner = make_pipeline(Nystroem(gamma=0.5, n_components=4000, random_state=0), LinearSVC(dual=True, tol=0.1))
    learner.fit(np.array(taught), train.labels, linearsvc__sample_weight=train.weights)
    return learner.decision_function(asked)[:, [list(learner.classes_).index(label) for label in RELATIONS]]


def with_two_following_words(compound):
    window = find_window(compound)
    return " ".join(["", compound.modifier, compound.head, *(window.right[:2] if window else [])])


def roberta(model, train, test):
    import torch
    import transformers

    torch.manual_seed(0)
    tokenizer, random = transformers.AutoTokenizer.from_pretrained(ROBERTA), np.random.default_rng(0)
    network = transformers.AutoModelForSequenceClassification.from_pretrained(ROBERTA, num_labels=len(RELATIONS))
    network.roberta.embeddings.word_embeddings.requires_grad_(False)

    def logits(texts):
        with torch.autocast("cpu", torch.bfloat16):
            return network(**tokenizer(texts, padding=True, return_tensors="pt")).logits.float()

    texts = [with_two_following_words(compound) for compound in train.compounds]
    lengths = np.array([len(ids) for ids in tokenizer(texts)["input_ids"]])
    labels, weights = torch.tensor([RELATIONS.index(label) for label in train.labels]), torch.tensor(train.weights)
    steps = -(-len(texts) // BATCH)
    optimizer = torch.optim.AdamW([part for part in network.parameters() if part.requires_grad], RATE, fused=True)
    schedule = transformers.get_linear_schedule_with_warmup(optimizer, steps // 8, steps * EPOCHS)
    network.train()
    for _ in range(EPOCHS):
        # Rows of like length go together, which halves the padding.
        batches = np.array_split(np.argsort(lengths + random.random(len(texts))), steps)
        for number in random.permutation(steps):
            rows = batches[number].tolist()
            losses = torch.nn.functional.cross_entropy(logits([texts[i] for i in rows]), labels[rows], reduction="none")
            (losses * weights[rows]).mean().backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
    network.eval()
    asked = [with_two_following_words(compound) for compound in test.compounds]
    with torch.inference_mode():
        return torch.cat([logits(asked[start : start + BATCH]) for start in range(0, len(asked), BATCH)]).numpy()


PEERS = {"head-majority": head_majority, "minilm": minilm, "roberta": roberta}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train")
    parser.add_argument("test")
    parser.add_argument("--only", nargs="+", choices=["nomdisamb", *PEERS], default=["nomdisamb", *PEERS])
    options = parser.parse_args()
    model, test = Model.load(), read_labelled(options.test)
    train = training_data.training_rows(model, options.train, options.test)
    train = train.take(train.labels != "none")
    for name in options.only:
        if name in PEERS:
            show(name, figures(PEERS[name](model, train, test), np.zeros(len(test), bool), test))
        else:
            evidence = model.evidence(test.compounds)
            found, refused = model.probabilities(evidence), np.array(model.refusals(evidence), bool)
            show(name, figures(found, refused, test))
            show(f"{name}, answering every row as the peers do", figures(found, np.zeros_like(refused), test))


if __name__ == "__main__":
    main()
