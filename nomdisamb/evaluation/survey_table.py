"""Turns a survey's counts into its table: rates, types, and what sets each group apart."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import rel_entr

from nomdisamb.evaluation.survey_tally import ALL, HEAD, TABLES, GroupTally, SurveyTally
from nomdisamb.labels import OBJECT, OTHER, SUBJECT

USUAL = {"subjects": SUBJECT, "objects": OBJECT, "others": OTHER}
KEYNESS = ["log_likelihood", "log_ratio"]
COLUMNS = ["table", "group", "value", "tokens", "types", "hapaxes", "per_thousand", "words", "bare", *KEYNESS, *USUAL]
_USUAL_ARGUMENTS = 5


def _row(table: str, value: str, own: GroupTally) -> dict[str, Any]:
    heads = own.heads.get((table, value), Counter())
    row = {"table": table, "value": value, "tokens": heads.total(), "types": len(heads), "words": own.words}
    row |= {"hapaxes": sum(tokens == 1 for tokens in heads.values()), "bare": own.bare[table, value]}
    for column, relation in USUAL.items():
        arguments = own.arguments.get((value, relation), Counter()) if table == HEAD else Counter()
        row[column] = "; ".join(f"{word} ({count})" for word, count in arguments.most_common(_USUAL_ARGUMENTS))
    return row


def _rows(tally: SurveyTally) -> Iterator[dict[str, Any]]:
    """Every group has a row for each value that any has, so that a lack shows. Heads are too many for that."""
    shared = {key for own in tally.groups.values() for key in own.heads if key[0] != HEAD} | {(ALL, ALL)}
    for group, own in tally.groups.items():
        for table, value in shared | own.heads.keys():
            yield _row(table, value, own) | {"group": group}


def _keyness(frame: pd.DataFrame, all_words: int) -> tuple[pd.Series, pd.Series]:
    """Each row's rate against that of all the other groups together: the log-likelihood G², and the log ratio."""
    here, all_tokens = frame.tokens, frame.groupby(["table", "value"]).tokens.transform("sum")
    elsewhere = all_tokens - here
    share = (frame.words / max(all_words, 1)).where((frame.words > 0) & (frame.words < all_words) & (all_tokens > 0))
    likelihood = 2 * (rel_entr(here, all_tokens * share) + rel_entr(elsewhere, all_tokens * (1 - share)))
    # A count of zero is taken as a half, or the ratio would be infinite.
    ratio = (here.clip(lower=0.5) / share) / (elsewhere.clip(lower=0.5) / (1 - share))
    return np.sign(here - all_tokens * share) * likelihood, np.log2(ratio)


def survey_table(tally: SurveyTally) -> pd.DataFrame:
    frame = pd.DataFrame(list(_rows(tally)), columns=COLUMNS)
    frame["per_thousand"] = 1000 * frame.tokens / frame.words.clip(lower=1)
    frame["log_likelihood"], frame["log_ratio"] = _keyness(frame, sum(own.words for own in tally.groups.values()))
    frame["place"] = frame.table.map(TABLES.index)
    frame = frame.sort_values(["place", "group", "tokens", "value"], ascending=[True, True, False, True])
    # Adding zero turns the -0.0 that rounding leaves into 0.0.
    frame[["per_thousand", *KEYNESS]] = frame[["per_thousand", *KEYNESS]].round(3) + 0.0
    return frame[COLUMNS].reset_index(drop=True)
