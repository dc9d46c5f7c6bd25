"""Time nomdisamb beside each peer, as whole processes. Run it on an idle machine with the spaCy pipeline installed.

It starts with an empty cache of its own, and reports the runs that fill it apart from the rest.
"""

import argparse
import compileall
import lzma
import os
import statistics
import subprocess
import sys
import tempfile
import time
from importlib.resources import files
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

NOMDISAMB = [sys.executable, "-m", "nomdisamb"]
ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
PAIRS, PEER_PAIRS, LOOP_PAIRS, TEXT_CHARACTERS = 200_000, 2_000, 3_000, 4_000_000
# These run as processes of their own. A child's peak memory is never reported as less than its parent's.
DISTINCT_PAIRS = """
import sys, numpy as np
from nomdisamb import Counts
from nomdisamb.lexicon import Lexicon
counts, lexicon = Counts.load(), Lexicon.shipped()
table = counts.table("compound")
heads = [head for head in np.unique(table.predicates).tolist() if lexicon.derivation(counts.words[head])]
rows = np.random.default_rng(0).permutation(np.flatnonzero(np.isin(table.predicates, heads)))[: int(sys.argv[2])]
pairs = zip(table.arguments[rows].tolist(), table.predicates[rows].tolist())
with open(sys.argv[1], "w", encoding="utf-8") as file:
    file.write("modifier\\thead\\n")
    file.writelines(f"{counts.words[noun]}\\t{counts.words[head]}\\n" for noun, head in pairs)
"""
ROBERTA = """
import os, sys, time, torch, transformers
torch.set_num_threads(len(os.sched_getaffinity(0)))
name, texts = "FacebookAI/roberta-base", sorted(sys.stdin.read().splitlines(), key=len)
tokenizer = transformers.AutoTokenizer.from_pretrained(name)
network = transformers.AutoModelForSequenceClassification.from_pretrained(name).float().eval()
started = time.perf_counter()
with torch.inference_mode():
    for start in range(0, len(texts), 128):
        network(**tokenizer(texts[start : start + 128], padding=True, return_tensors="pt"))
print(len(texts) / (time.perf_counter() - started))
"""
LOOP = """
import sys, time
from nomdisamb import label
texts = sys.stdin.read().splitlines()
label("car lover")
for _ in range(2):
    started = time.perf_counter()
    for text in texts:
        label(text)
    print((time.perf_counter() - started) / len(texts))
"""
STOCK_PIPELINE = """
import sys, spacy
for doc in spacy.load("en_core_web_sm", exclude=["ner"]).pipe(open(sys.argv[1], encoding="utf-8")):
    pass
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self):
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def timed(command, env=None):
    """The memory is the peak of the largest process, mapped pages included."""
    started = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, env=os.environ | (env or {}))
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command} failed")
    return Run(time.perf_counter() - started, usage.ru_maxrss / 1024)


def figures_from(python, program, work, size):
    """What a program prints when it is given the first compounds of two plain words, one a line."""
    with (work / "pairs.tsv").open(encoding="utf-8") as file:
        texts = (line.replace("\t", " ") for line in islice(file, 1, None) if line[:-1].replace("\t", "").isalpha())
        done = subprocess.run([python, "-c", program], input="".join(islice(texts, size)).encode(), capture_output=True)
    if done.returncode:
        raise SystemExit(f"{python} failed: {done.stderr.decode()[-500:]}")
    return map(float, done.stdout.split())


def cold_start(work, options):
    commands = [*NOMDISAMB, "label", "car lover"], [sys.executable, "-c", "import spacy"]
    print(f"one compound, with an empty cache: {timed(commands[0], {'NOMDISAMB_CACHE': str(work / 'empty')})}")
    timed(commands[0])
    runs = zip(*([timed(command) for command in commands] for _ in range(7)), strict=True)
    ours, peer = (Run(*map(statistics.median, zip(*each, strict=True))) for each in runs)
    print(f"one compound: {ours}; import spacy: {peer.seconds:.2f} s; ratio {ours.seconds / peer.seconds:.2f}")


def label_rate(work, options):
    command = [*NOMDISAMB, "label", "-i", work / "pairs.tsv"]
    print(f"label on {PAIRS:,} pairs, filling the cache: {timed(command)}")
    run = min(timed(command) for _ in range(2))
    rate = PAIRS / run.seconds
    print(f"label on {PAIRS:,} pairs: {run}; {rate:,.0f} a second")
    for words, seconds in zip(("new", "known"), figures_from(sys.executable, LOOP, work, LOOP_PAIRS), strict=True):
        print(f"label() in a loop, on {words} words: {seconds * 1000:.2f} ms a call; {seconds * rate:.0f} rows' worth")
    [peer] = figures_from(options.torch_python, ROBERTA, work, PEER_PAIRS)
    print(f"RoBERTa-base in float32: {peer:,.0f} a second; ratio {rate / peer:.0f}")


def scaling(work, options):
    runs = []
    for rows in (PAIRS // 2, PAIRS * 5):
        with (work / "pairs.tsv").open("rb") as source, (work / "rows.tsv").open("wb") as file:
            file.write(next(source))
            file.writelines(islice(cycle(source), rows))
        if not runs and "label" not in options.only:
            timed([*NOMDISAMB, "label", "-i", work / "pairs.tsv"])  # fills the cache
        runs.append(timed([*NOMDISAMB, "label", "-i", work / "rows.tsv"]))
        print(f"label on {rows:,} rows: {runs[-1]}")
    print(f"label on ten times the input: {runs[1].seconds / runs[0].seconds:.1f} times as long")


def parsing(work, options):
    text, tenth = work / "text.txt", work / "tenth.txt"
    for path, size in ((text, TEXT_CHARACTERS), (tenth, TEXT_CHARACTERS // 10)):
        with lzma.open(options.text, "rt", encoding="utf-8") as file:
            path.write_text(file.read(size), encoding="utf-8")
    with text.open(encoding="utf-8") as file:
        words = sum(len(line.split()) for line in file)

    def counting(jobs):
        return [*NOMDISAMB, "count", text, "-o", work / "counts", "--jobs", jobs, "--cache", work / f"cache{jobs}"]

    commands = {
        "stock pipeline": [sys.executable, "-c", STOCK_PIPELINE, text],
        "annotate": [*NOMDISAMB, "annotate", text],
        **{f"clauses --jobs {jobs}": [*NOMDISAMB, "clauses", text, "--jobs", jobs] for jobs in (1, 2)},
        **{f"count --jobs {jobs}": counting(jobs) for jobs in (1, 2)},
    }
    if "label" not in options.only:
        timed(commands["clauses --jobs 2"], ONE_THREAD)  # fills the cache
    runs = {}
    for name, command in commands.items():
        run = runs[name] = timed(command, ONE_THREAD)
        print(f"{name}: {run}; {words / run.seconds:,.0f} words a second", end="; ")
        print(f"{runs['stock pipeline'].seconds / run.seconds:.2f} times the stock pipeline")
    for name in ("clauses", "count"):
        print(
            f"{name}, two jobs against one: {runs[f'{name} --jobs 1'].seconds / runs[f'{name} --jobs 2'].seconds:.2f}"
        )
    short = timed([*NOMDISAMB, "clauses", tenth, "--jobs", 1], ONE_THREAD)
    print(f"clauses on a tenth of the text: {short}", end="; ")
    print(f"the whole takes {runs['clauses --jobs 1'].seconds / short.seconds:.1f} times as long")


def size(work, options):
    paths = {path for name in ("nomdisamb", "nomdisamb.models") for path in Path(str(files(name))).rglob("*")}
    print(f"the package: {sum(path.stat().st_size for path in paths if path.is_file()) / 1e6:.1f} MB")
    print(f"the cache: {sum(path.stat().st_size for path in (work / 'cache').rglob('*')) / 1e6:.0f} MB")


PARTS = {"cold-start": cold_start, "label": label_rate, "scaling": scaling, "parsing": parsing, "size": size}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--text", type=Path, help="an .xz file of plain text, one paragraph a line")
    parser.add_argument("--torch-python", default=sys.executable, help="a Python that has torch and transformers")
    options = parser.parse_args()
    if "parsing" in options.only and options.text is None:
        parser.error("parsing needs --text")
    sys.stdout.reconfigure(line_buffering=True)
    # pip compiles what it installs, such as the peers, but not a checkout.
    compileall.compile_dir(str(files("nomdisamb")), quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        os.environ["NOMDISAMB_CACHE"] = str(work / "cache")
        timed([sys.executable, "-c", DISTINCT_PAIRS, work / "pairs.tsv", PAIRS])
        for name, part in PARTS.items():
            if name in options.only:
                part(work, options)


if __name__ == "__main__":
    main()
