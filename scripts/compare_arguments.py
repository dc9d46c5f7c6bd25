"""Fine-tune RoBERTa-base on the benchmark's training sentences, and write its rows for the benchmark's scorer.

It reads each whole sentence. It is given the marked heads, and our finder's candidates for them.
"""

import argparse
import json
from pathlib import Path

import torch
import transformers
from roberta import NAME, fine_tune

from nomdisamb.corpus.pipeline import DEFAULT_PARSER
from nomdisamb.labels import OUTCOMES, UNRELATED
from nomdisamb.model.lessons import find_marked, from_marked
from nomdisamb.model.model import Model
from nomdisamb.nominals.sentences import read_sentences

BATCH = 16


class Reader(torch.nn.Module):
    """Classifies each candidate from the vectors of its head, its noun, and the word that brings it."""

    def __init__(self):
        super().__init__()
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(NAME)
        self.roberta = transformers.AutoModel.from_pretrained(NAME, add_pooling_layer=False)
        layers = torch.nn.Linear(4 * self.roberta.config.hidden_size, 512), torch.nn.GELU()
        self.classifier = torch.nn.Sequential(*layers, torch.nn.Linear(512, len(OUTCOMES)))

    def forward(self, sentences):
        tokens = self.tokenizer([text for text, _ in sentences], padding=True, truncation=True, return_tensors="pt")
        vectors, inputs = self.roberta(**tokens).last_hidden_state, []
        for number, (_, candidates) in enumerate(sentences):
            for candidate in candidates:
                pieces = [tokens.char_to_token(number, start) or 0 for start in candidate["words"]]
                head, noun, first = vectors[number, pieces]
                inputs.append(torch.cat([head, noun, first, head * noun]))
        return self.classifier(torch.stack(inputs))


def candidates_by_sentence(path):
    sentences, found = read_sentences(path), []
    for row, (sentence, marked) in enumerate(
        zip(sentences, find_marked(Model.load(), sentences, DEFAULT_PARSER), strict=True), 1
    ):
        candidates = []
        for nominal, labels, weights in from_marked(marked).relations:
            place = nominal.place
            for site, label, weight in zip(place.sites, labels, weights, strict=True):
                words = place.head[-1], site.noun, site.preposition if site.preposition >= 0 else site.tokens.start
                start, end = place.offsets(site.tokens)
                output = {
                    "row": row,
                    "head_end": place.offsets(place.head)[1],
                    "modifier_start": start,
                    "modifier_end": end,
                }
                starts = [place.offsets(range(token, token + 1))[0] for token in words]
                candidates.append({"words": starts, "label": OUTCOMES.index(label), "weight": weight, "output": output})
        if candidates:
            found.append((sentence.text, candidates))
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train", help="arguments-train.jsonl.xz")
    parser.add_argument("test", help="arguments-test.jsonl.xz")
    parser.add_argument("output", type=Path, help="the JSON Lines file to write; the checkpoint goes beside it")
    options = parser.parse_args()
    torch.manual_seed(0)
    train, network = candidates_by_sentence(options.train), Reader()

    def loss_of(rows):
        candidates = [one for row in rows for one in train[row][1]]
        labels, weights = (torch.tensor([one[key] for one in candidates]) for key in ("label", "weight"))
        losses = torch.nn.functional.cross_entropy(network([train[row] for row in rows]), labels, reduction="none")
        return (losses * weights).mean()

    lengths = [len(ids) for ids in network.tokenizer([text for text, _ in train])["input_ids"]]
    fine_tune(network, loss_of, lengths, BATCH, 1, options.output.with_suffix(".pt"))
    with options.output.open("w", encoding="utf-8") as file, torch.inference_mode():
        for sentence in candidates_by_sentence(options.test):
            for candidate, shares in zip(sentence[1], network([sentence]).softmax(dim=1), strict=True):
                if (relation := OUTCOMES[shares.argmax()]) != UNRELATED:
                    said = {"relation": relation, "confidence": shares.max().item()}
                    print(json.dumps(candidate["output"] | said), file=file)


if __name__ == "__main__":
    main()
