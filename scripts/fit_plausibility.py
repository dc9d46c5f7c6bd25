"""Fit a model folder's plausibility score, and print Spearman's rho with whole predicates held out."""

import argparse
from pathlib import Path
from statistics import mean

from nomdisamb.selectional.fitting import fit_plausibility


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ratings", type=Path, help="predicate, argument, relation and a rating from 0 to 10")
    parser.add_argument("model", type=Path, help="a model folder with its counts, lexicon and encoder")
    options = parser.parse_args()
    for name, figures in fit_plausibility(options.ratings, options.model).items():
        cells = (f"{relation} {rho:.3f}" for relation, rho in (figures | {"mean": mean(figures.values())}).items())
        print(name, *cells, sep="\t")


if __name__ == "__main__":
    main()
