"""Time nomdisamb beside each peer, as whole processes. Run it on an idle machine with the spaCy pipeline installed."""

import argparse
import lzma
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from nomdisamb import Counts
from nomdisamb.lexicon import Lexicon

NOMDISAMB = [sys.executable, "-m", "nomdisamb"]
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
PAIRS, PEER_PAIRS, TEXT_CHARACTERS = 200_000, 4_000, 8_000_000
ROBERTA = """
import sys, time, torch, transformers
name, texts = "FacebookAI/roberta-base", sorted(sys.stdin.read().splitlines(), key=len)
tokenizer = transformers.AutoTokenizer.from_pretrained(name)
network = transformers.AutoModelForSequenceClassification.from_pretrained(name).eval()
started = time.perf_counter()
with torch.inference_mode():
    for start in range(0, len(texts), 128):
        network(**tokenizer(texts[start : start + 128], padding=True, return_tensors="pt"))
print(len(texts) / (time.perf_counter() - started))
"""
STOCK_PIPELINE = """
import sys, spacy
for doc in spacy.load("en_core_web_sm", exclude=["ner"]).pipe(open(sys.argv[1], encoding="utf-8")):
    pass
"""


def timed(command, stdin=None, env=None):
    """Seconds, and the largest process's peak memory in MB."""
    started = time.perf_counter()
    process = subprocess.Popen(
        list(map(str, command)), stdin=stdin, stdout=subprocess.DEVNULL, env=os.environ | (env or {})
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command} failed")
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def write_pairs(path):
    """Distinct compounds of the corpus whose head has a verb."""
    counts, lexicon = Counts.load(), Lexicon.shipped()
    table = counts.table("compound")
    heads = [head for head in np.unique(table.predicates).tolist() if lexicon.derivation(counts.words[head])]
    rows = np.random.default_rng(0).permutation(np.flatnonzero(np.isin(table.predicates, heads)))[:PAIRS]
    pairs = zip(table.arguments[rows].tolist(), table.predicates[rows].tolist(), strict=True)
    lines = (f"{counts.words[noun]}\t{counts.words[head]}\n" for noun, head in pairs)
    path.write_text("modifier\thead\n" + "".join(lines), encoding="utf-8")


def label_rate(work, options):
    seconds, memory = min(timed([*NOMDISAMB, "label", "-i", work / "pairs.tsv"]) for _ in range(3))
    print(f"label: {PAIRS / seconds:,.0f} pairs a second, {memory:.0f} MB")
    texts = (work / "pairs.tsv").read_text("utf-8").replace("\t", " ").splitlines()[1 : PEER_PAIRS + 1]
    peer = subprocess.run([options.torch_python, "-c", ROBERTA], input="\n".join(texts).encode(), capture_output=True)
    if peer.returncode:
        raise SystemExit("RoBERTa did not run: install torch and transformers, or give --torch-python")
    print(f"RoBERTa-base: {float(peer.stdout):,.0f} a second; ratio {PAIRS / seconds / float(peer.stdout):.0f}")


def cold_start(work, options):
    commands = [*NOMDISAMB, "label", "car lover"], [sys.executable, "-c", "import spacy"]
    ours, peer = map(statistics.median, zip(*([timed(one)[0] for one in commands] for _ in range(7)), strict=True))
    print(f"cold start: {ours:.2f} s; import spacy: {peer:.2f} s; ratio {ours / peer:.2f}")


def scaling(work, options):
    found = []
    for rows in (500_000, 5_000_000):
        repeat = "import sys, itertools as i; f = open(sys.argv[1], 'rb'); w = sys.stdout.buffer; w.write(next(f));"
        repeat += f"w.writelines(i.islice(i.cycle(f), {rows}))"
        with subprocess.Popen([sys.executable, "-c", repeat, work / "pairs.tsv"], stdout=subprocess.PIPE) as source:
            found.append(timed([*NOMDISAMB, "label", "-i", "-"], stdin=source.stdout))
        print(f"label on {rows:,} rows from a pipe: {found[-1][0]:.1f} s, {found[-1][1]:.0f} MB")
    print(f"ratio of times {found[1][0] / found[0][0]:.1f}")


def parsing(work, options):
    if options.text is None:
        raise SystemExit("parsing needs --text")
    with lzma.open(options.text, "rt", encoding="utf-8") as file:
        text = work / "text.txt"
        text.write_text(file.read(TEXT_CHARACTERS), encoding="utf-8")
    words = len(text.read_text("utf-8").split())

    def counting(jobs):
        return [*NOMDISAMB, "count", text, "-o", work / "counts", "--jobs", jobs, "--cache", work / f"cache{jobs}"]

    commands = {
        "stock pipeline": [sys.executable, "-c", STOCK_PIPELINE, text],
        "count --jobs 1": counting(1),
        "count --jobs 2": counting(2),
        "annotate": [*NOMDISAMB, "annotate", text],
    }
    rates = {}
    for name, command in commands.items():
        seconds, memory = timed(command, env=ONE_THREAD)
        rates[name] = words / seconds
        print(f"{name}: {rates[name]:,.0f} words a second, {memory:.0f} MB", end="; ")
        print(f"{rates[name] / rates['stock pipeline']:.2f} times the stock pipeline", flush=True)
    print(f"two jobs against one: {rates['count --jobs 2'] / rates['count --jobs 1']:.2f}")


PARTS = {"label": label_rate, "cold-start": cold_start, "scaling": scaling, "parsing": parsing}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--text", type=Path, help="an .xz file of plain text, one paragraph a line")
    parser.add_argument("--torch-python", default=sys.executable, help="a Python that has torch and transformers")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        write_pairs(Path(scratch, "pairs.tsv"))
        for name in options.only:
            PARTS[name](Path(scratch), options)


if __name__ == "__main__":
    main()
