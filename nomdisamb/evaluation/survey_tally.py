"""Counts nominalizations as they stream by. Memory grows with the groups and the kinds of head, not with the text."""

import re
from collections import Counter, defaultdict
from random import Random
from typing import NamedTuple

from nomdisamb.answers.records import Clause
from nomdisamb.corpus.sources import Block

TABLES = ALL, SUFFIX, KIND, CONSTRUCTION, RELATION, HEAD = "all", "suffix", "kind", "construction", "relation", "head"

# One match in each stretch between spaces that has a letter or a digit.
_WORD = re.compile(r"[^\W_]\S*")
# A head with more different arguments than this in one relation forgets the rarer half.
_MOST_ARGUMENTS = 400
_LINES_A_HEAD, _CONTEXT = 5, 60


class Line(NamedTuple):
    """A line of a concordance."""

    group: str
    left: str
    head: str
    right: str
    paraphrase: str


class GroupTally:
    """`heads` has, for each (table, value), the tokens of each head lemma. `bare` counts those with no argument."""

    def __init__(self) -> None:
        self.words = 0
        self.heads: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self.bare: Counter[tuple[str, str]] = Counter()
        self.arguments: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)

    def add(self, clause: Clause) -> None:
        head = clause.head_lemma
        for key in ((ALL, ALL), (SUFFIX, clause.suffix), (KIND, clause.kind), (HEAD, head)):
            self.heads[key][head] += 1
            self.bare[key] += not clause.arguments
        for argument in clause.arguments:
            self.heads[CONSTRUCTION, argument.construction][head] += 1
            self.heads[RELATION, argument.relation][head] += 1
            usual = self.arguments[head, argument.relation]
            usual[argument.modifier_lemma or argument.modifier] += 1
            if len(usual) > _MOST_ARGUMENTS:
                self.arguments[head, argument.relation] = Counter(dict(usual.most_common(_MOST_ARGUMENTS // 2)))


def _line(group: str, text: str, offset: int, clause: Clause) -> Line:
    start, end = clause.head_start - offset, clause.head_end - offset
    left, right = (
        re.sub(r"\s+", " ", side) for side in (text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT])
    )
    return Line(group, left, clause.head, right, clause.paraphrase if clause.arguments else "")


class SurveyTally:
    """`lines` has a sample of each head's uses in the whole corpus, the same on every run."""

    def __init__(self) -> None:
        self.groups: defaultdict[str, GroupTally] = defaultdict(GroupTally)
        self.lines: defaultdict[str, list[Line]] = defaultdict(list)
        self._seen: Counter[str] = Counter()
        self._random = Random(0)

    def add(self, group: str, block: Block, clauses: list[Clause]) -> None:
        own, text = self.groups[group], block.text
        own.words += len(_WORD.findall(text))
        around, offset = block.before + text + block.after, block.offset - len(block.before)
        for clause in clauses:
            own.add(clause)
            # Reservoir sampling: every use so far is as likely as any other to be among the lines.
            self._seen[clause.head_lemma] += 1
            lines = self.lines[clause.head_lemma]
            place = len(lines) if len(lines) < _LINES_A_HEAD else self._random.randrange(self._seen[clause.head_lemma])
            if place < _LINES_A_HEAD:
                lines[place : place + 1] = [_line(group, around, offset, clause)]

    def rename(self, names: dict[str, str]) -> None:
        self.groups = defaultdict(GroupTally, {names[group]: own for group, own in self.groups.items()})
        for lines in self.lines.values():
            lines[:] = [line._replace(group=names[line.group]) for line in lines]
