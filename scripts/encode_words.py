"""Store a pretrained encoder's vector for each of the corpus's commonest lemmas. Needs torch and transformers."""

import argparse
from pathlib import Path

import numpy as np

from nomdisamb.counts.counts import Counts
from nomdisamb.features.vectors import WordVectors, unit_rows

ENCODER = "sentence-transformers/all-mpnet-base-v2"
WORDS, WIDTH, BATCH = 50_000, 128, 256


def embed(texts, name=ENCODER):
    """The mean of each text's token vectors, at unit length."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name).eval()
    order = np.argsort([len(ids) for ids in tokenizer(texts)["input_ids"]], kind="stable")
    vectors = np.zeros((len(texts), model.config.hidden_size), np.float32)
    for start in range(0, len(texts), BATCH):
        rows = order[start : start + BATCH]
        tokens = tokenizer([texts[row] for row in rows], padding=True, return_tensors="pt")
        with torch.inference_mode():
            vectors[rows] = (model(**tokens).last_hidden_state * tokens["attention_mask"][..., None]).sum(1).numpy()
    return unit_rows(vectors)


def reduced(words, vectors):
    centred = vectors - vectors.mean(axis=0)
    axes = np.linalg.eigh(centred.T @ centred)[1][:, ::-1][:, :WIDTH]
    return WordVectors.quantised(words, centred @ axes)


def vocabulary(counts):
    return counts.words[:WORDS]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("counts", help="a counts folder")
    parser.add_argument("output", type=Path, help="the .npz file to write")
    options = parser.parse_args()
    words = vocabulary(Counts.load(options.counts))
    reduced(words, embed(words)).save(options.output)


if __name__ == "__main__":
    main()
