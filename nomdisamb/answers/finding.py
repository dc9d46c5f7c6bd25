"""Reads the nominalizations in parsed passages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np

from nomdisamb.answers.assembly import Decided, assemble
from nomdisamb.answers.labelling import LEAST_VERBAL, check_probability
from nomdisamb.answers.paraphrase import Paraphraser
from nomdisamb.answers.records import Clause
from nomdisamb.answers.wording import details_of, joined_notes, modifier_notes, verbs_of
from nomdisamb.corpus.passage import Passage
from nomdisamb.features.evidence import Evidence
from nomdisamb.io.arrays import Array
from nomdisamb.labels import ADJECTIVE, OTHER, OUTCOMES, UNRELATED
from nomdisamb.model import slots, verdicts
from nomdisamb.model.model import Model
from nomdisamb.nominals.finder import find_nominals
from nomdisamb.nominals.nominal import Nominal
from nomdisamb.nominals.syntax import Site
from nomdisamb.nominals.vocabulary import Vocabulary

# A format 1 gate learnt from typed compounds, and doubts too little in running text, where most false finds are
# labelled other. These are the least `verbal` for any compound, and for other the least `verbal` and eventiveness.
_TYPED_GATE_LIMITS = 0.8, 0.999, 0.4


@dataclass(frozen=True)
class ClauseReader:
    """Without `arguments`, only the word before each head is given. With `bare_heads`, a head needs no argument.

    `min_confidence` applies to each argument.
    """

    model: Model
    arguments: bool = True
    bare_heads: bool = False
    min_verbal: float = LEAST_VERBAL
    min_confidence: float = 0.0

    def __post_init__(self) -> None:
        check_probability("confidence", self.min_confidence)
        check_probability("verbal", self.min_verbal)

    def __call__(self, passages: Sequence[Passage]) -> list[list[Clause]]:
        vocabulary = self.model.knowledge.helper(Vocabulary)
        found = [find_nominals(passage, vocabulary, self._is_wanted) for passage in passages]
        nominals = [self._offered(nominal) for own in found for nominal in own]
        starts = range(0, len(nominals), verdicts.BATCH)
        read = (one for start in starts for one in self._read(nominals[start : start + verdicts.BATCH]))
        return [[clause for _ in own if (clause := next(read))] for own in found]

    @cached_property
    def _is_typed_only(self) -> bool:
        return not self.arguments and not verdicts.reads_parses(self.model.gate)

    def _is_wanted(self, sites: list[Site]) -> bool:
        if self.arguments:
            return self.bare_heads or bool(sites)
        return any(site.is_plain if self._is_typed_only else site.is_adjacent for site in sites)

    def _offered(self, nominal: Nominal) -> Nominal:
        if not self._is_typed_only:
            return nominal
        return nominal._replace(arguments=tuple(one for one in nominal.arguments if one.site and one.site.is_plain))

    def _decided(self, evidence: Evidence, verbal: Array) -> Iterator[Decided]:
        readings, (least, least_for_other, eventiveness) = evidence.readings, _TYPED_GATE_LIMITS
        alone = verdicts.outcomes(self.model, evidence)
        choices, confidences = (alone.argmax(1), alone.max(1)) if self._is_typed_only else slots.decide(readings, alone)
        if verdicts.reads_parses(self.model.gate):
            confidences = confidences * verbal
        relations = [OUTCOMES[choice] for choice in choices.tolist()]
        details = details_of(evidence, [OTHER if one == UNRELATED else one for one in relations], verbal)
        notes = joined_notes(modifier_notes(readings))
        rows = zip(readings.arguments, relations, confidences.round(4).tolist(), details, strict=True)
        for row, (argument, relation, confidence, detail) in enumerate(rows):
            site, modifier = argument.site, readings.modifiers[readings.modifier_rows[row]]
            # An adjective with no noun behind it (a substantial increase) only describes.
            describes = relation == OTHER and argument.construction == ADJECTIVE and not modifier.adjective
            is_given = bool(site and (self.arguments or site.is_adjacent)) and relation != UNRELATED and not describes
            if self._is_typed_only:
                head = readings.heads[readings.head_rows[row]]
                is_event = verbal[row] >= least_for_other and head.derivation.eventiveness >= eventiveness
                is_given = verbal[row] >= least and (is_event or relation != OTHER)
            elif not self.arguments:
                # A compound stands alone in its row, so it must be likelier right than wrong. Other must be surer
                # still, because false finds mostly get that label.
                is_given = is_given and confidence >= self.min_verbal ** (0.5 if relation == OTHER else 1)
            is_given = is_given and confidence >= self.min_confidence
            yield Decided(argument, relation, confidence, detail, notes.get(row, ""), is_given)

    def _read(self, nominals: Sequence[Nominal]) -> list[Clause | None]:
        """The gate comes first, since half the candidates in running text are no nominalization."""
        model = self.model
        heads = model.evidence([nominal.with_main_only() for nominal in nominals])
        verbal = verdicts.senses(model, heads)[:, 0]
        kept = np.flatnonzero((verbal >= self.min_verbal) & (heads.readings.kinds != ""))
        clauses: list[Clause | None] = [None] * len(nominals)
        if not len(kept):
            return clauses
        evidence = model.evidence([nominals[number] for number in kept.tolist()])
        numbers, paraphraser = kept[evidence.readings.owners], model.knowledge.helper(Paraphraser)
        rows = zip(numbers.tolist(), verbs_of(evidence.readings), self._decided(evidence, verbal[numbers]), strict=True)
        for (number, verb), own in groupby(rows, lambda row: row[:2]):
            decided = [row[2] for row in own]
            if self.bare_heads or any(one.is_given for one in decided):
                clauses[number] = assemble(nominals[number], verb, decided, paraphraser, self.arguments)
        return clauses
