"""Measure how many heads the lexicon finds a verb for, and how often that verb is the reference's.

The file is tab-separated, with the columns head, label and reference_verb. Only subject and object rows count.
"""

import argparse
import csv
from collections import Counter
from pathlib import Path

from nomdisamb.lexicon import Lexicon
from nomdisamb.lexicon.normalise import normalise

COLUMNS = ("head", "label", "reference_verb")


def bare(verb, lexicon):
    """The verb without its particle, its hyphens or a British spelling."""
    return lexicon.morphology.verb(normalise(verb).partition(" ")[0].replace("-", ""))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labelled", type=Path)
    parser.add_argument("--lexicon", type=Path, help="a lexicon folder, in place of the shipped one")
    parser.add_argument("--misses", action="store_true", help="list each head without the reference's verb")
    options = parser.parse_args()
    lexicon = Lexicon.load(options.lexicon) if options.lexicon else Lexicon.shipped()
    try:
        with options.labelled.open(encoding="utf-8-sig", newline="") as file:
            table = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
            if not set(COLUMNS) <= set(table.fieldnames or ()):
                parser.error(f"{options.labelled} needs the columns {', '.join(COLUMNS)}")
            rows = [row for row in table if row["label"] in ("subject", "object")]
    except (OSError, UnicodeError) as error:
        parser.error(f"{options.labelled} cannot be read: {error}")
    if not rows:
        parser.error(f"{options.labelled} has no subject or object rows")

    found, misses = 0, Counter()
    for row in rows:
        head = normalise(row["head"])
        derivation = lexicon.derivation(head)
        found += derivation is not None
        if derivation is None or bare(derivation.verb, lexicon) != bare(row["reference_verb"], lexicon):
            misses[head, derivation.verb if derivation else "-", row["reference_verb"]] += 1
    for name, count in (("has a verb", found), ("agrees with reference_verb", len(rows) - misses.total())):
        print(f"{name}: {count / len(rows):.1%} ({count} of {len(rows)} rows)")
    if options.misses:
        for (head, verb, reference), count in misses.most_common():
            print(count, head, verb, reference, sep="\t")


if __name__ == "__main__":
    main()
