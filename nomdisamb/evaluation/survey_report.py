"""The page of a survey: its plots, what sets each group apart, the commonest heads and their concordance."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from nomdisamb.evaluation.survey_table import KEYNESS, USUAL
from nomdisamb.evaluation.survey_tally import ALL, CONSTRUCTION, HEAD, KIND, RELATION, SUFFIX, Line
from nomdisamb.io.pages import render

# Chi-squared with one degree of freedom at p = 0.0001, the usual bar when many words are compared at once.
_SIGNIFICANT = 15.13
_GROUPS, _KEY_ROWS, _HEADS, _CONCORDANCES = 8, 8, 12, 10
_TITLES = {SUFFIX: "Suffix", KIND: "Kind", CONSTRUCTION: "Construction", RELATION: "Relation"}


def _rows(frame: pd.DataFrame, columns: list[str]) -> list[list[Any]]:
    rows: list[list[Any]] = frame[columns].astype(object).to_numpy().tolist()
    return rows


def _breakdown(name: str, rows: pd.DataFrame, groups: list[str]) -> dict[str, Any]:
    order = rows.groupby("value").tokens.sum().sort_values(ascending=False, kind="stable").index
    rates = rows.pivot(index="value", columns="group", values="per_thousand").reindex(index=order, columns=groups)
    columns = ["value", *(["group"] if len(groups) > 1 else []), "tokens", "types", "hapaxes", "per_thousand"]
    return {
        "title": _TITLES[name],
        "bars": list(zip(order, _rows(rates, groups), strict=True)),
        "longest": rates.max(axis=None),
        "columns": [column.replace("_", " ") for column in columns],
        "rows": _rows(rows.set_index("value").loc[order].reset_index(), columns),
    }


def _group(name: str, rows: pd.DataFrame) -> dict[str, Any]:
    key = rows[(rows.table != ALL) & (rows.log_likelihood.abs() >= _SIGNIFICANT)]
    key = key.sort_values("log_likelihood", key=abs, ascending=False, kind="stable")
    figures, is_head = ["tokens", *KEYNESS], key.table == HEAD
    heads = rows[rows.table == HEAD].head(_HEADS)
    # A line must not break between a word and its count.
    heads = heads.assign(**{column: heads[column].str.replace(" (", "\N{NO-BREAK SPACE}(") for column in USUAL})
    return {
        "name": name,
        "key_patterns": _rows(key[~is_head].head(_KEY_ROWS), ["table", "value", *figures]),
        "key_heads": _rows(key[is_head].head(_KEY_ROWS), ["value", *figures]),
        "heads": _rows(heads, ["value", "tokens", "bare", "per_thousand", *USUAL]),
    }


def report_page(table: pd.DataFrame, lines: Mapping[str, list[Line]]) -> str:
    totals = table[table.table == ALL]
    groups = sorted(totals.nlargest(_GROUPS, "words").group)
    shown = table[table.group.isin(groups)]
    heads = table[table.table == HEAD].groupby("value").tokens.sum()
    return render(
        "survey.html",
        words=int(totals.words.sum()),
        tokens=int(totals.tokens.sum()),
        bare=int(totals.bare.sum()),
        types=len(heads),
        totals=_rows(totals, ["group", "words", "tokens", "per_thousand", "types", "hapaxes", "bare", *KEYNESS]),
        breakdowns=[_breakdown(name, rows, groups) for name in _TITLES if len(rows := shown[shown.table == name])],
        groups=[_group(name, shown[shown.group == name]) for name in groups],
        concordances=[(head, tokens, lines[head]) for head, tokens in heads.nlargest(_CONCORDANCES).items()],
        significant=_SIGNIFICANT,
    )
