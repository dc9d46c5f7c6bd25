"""Puts a head and its decided arguments together as a clause."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from math import prod
from typing import NamedTuple

from nomdisamb.answers.details import Details
from nomdisamb.answers.paraphrase import Filler, Paraphraser
from nomdisamb.answers.preposition_tables import ORDINALS, STAGES
from nomdisamb.answers.records import Annotation, Clause
from nomdisamb.labels import ADJECTIVE, COMPOUND, OBJECT, OTHER, SUBJECT, UNRELATED
from nomdisamb.nominals.nominal import Argument, Nominal, Place
from nomdisamb.nominals.syntax import Site, Syntax


class Decided(NamedTuple):
    """A candidate and its outcome. It gets a row if it `is_given`."""

    argument: Argument
    relation: str
    confidence: float
    details: Details
    note: str
    is_given: bool


class _Part(NamedTuple):
    """An argument that is given. `tokens` take in the words before it that belong to it."""

    decided: Decided
    site: Site
    tokens: range


def _parts(place: Place, decided: Sequence[Decided]) -> list[_Part]:
    """In "heart disease treatment", heart is no argument of the head, so it is part of the next one."""
    parts: list[_Part] = []
    joining = range(0)
    for one in decided:
        if (site := one.argument.site) is None:
            continue
        is_before_head = site.construction in (COMPOUND, ADJECTIVE)
        joins = is_before_head and joining and place.syntax.before(site.tokens.start) == joining[-1]
        tokens = range(joining.start, site.tokens.stop) if joins else site.tokens
        joining = tokens if is_before_head and one.relation == UNRELATED else range(0)
        if one.is_given:
            is_free = not parts or parts[-1].tokens.stop < tokens.start
            parts.append(
                _Part(one, site, _with_adjective(place.syntax, tokens) if is_before_head and is_free else tokens)
            )
    return parts


def _is_stage(ordinal: str, noun: str) -> bool:
    return ordinal.lower() in ORDINALS and noun.lower() in STAGES


def _with_adjective(syntax: Syntax, tokens: range) -> range:
    """Takes in an adjective that belongs to the modifier, and not to the head: "third quarter sales"."""
    before = syntax.before(tokens.start)
    is_attached = syntax.tag(before) == "JJ" and syntax.heads[before] in tokens
    if is_attached or _is_stage(syntax.word(before), syntax.word(tokens.start)):
        return range(syntax.word_ending_at(before).start, tokens.stop)
    return tokens


def _borne_out(syntax: Syntax, part: _Part) -> _Part:
    """Keeps the words before a modifier while the corpus has them with it more than with the head.

    A compound's own reading can do without such a word, but is wrong with one that belongs to the head.
    """
    tokens, head, seen = part.site.tokens, syntax.text(part.site.head), syntax.vocabulary.times_modified
    while tokens.start > part.tokens.start:
        earlier = syntax.word_ending_at(syntax.before(tokens.start))
        word, following = syntax.text(earlier), syntax.words[tokens.start]
        if not _is_stage(word, following) and seen(word, following) <= max(1, seen(word, head)):
            break
        tokens = range(earlier.start, tokens.stop)
    return part._replace(tokens=tokens)


def _written(place: Place, tokens: range) -> str:
    return place.passage.written(tokens).replace(" - ", "-")


def _filler(place: Place, group: Sequence[_Part]) -> Filler:
    """One argument, or several that are coordinated."""
    (argument, relation, _, details, *_), site, first = group[0]
    text, tag = _written(place, range(first.start, group[-1].tokens.stop)), place.syntax.tags[site.noun]
    is_plural = tag.endswith("S") if len(group) == 1 and tag.startswith("NN") else None
    words = details.preposition or "", argument.determiner
    return Filler(text, relation, argument.construction, *words, is_plural, place.syntax.text(site.head))


def assemble(
    nominal: Nominal, verb: str, decided: Sequence[Decided], paraphraser: Paraphraser, is_whole: bool
) -> Clause:
    """If `is_whole`, each argument's row has the whole clause and all its own words; if not, its own reading."""
    place, details = nominal.place, decided[0].details
    assert place is not None
    parts, (head_start, head_end) = _parts(place, decided), place.offsets(place.head)
    groups = [list(group) for _, group in groupby(parts, lambda part: part.site.group)]
    fillers = [_filler(place, group) for group in groups]
    say = partial(paraphraser.clause, verb, head=details.head_lemma or "")
    paraphrase = say(fillers) if is_whole else ""
    sentence, head = place.passage.sentence(place.sentence), place.passage.written(place.head)

    def annotation(part: _Part) -> Annotation:
        tokens, (_, relation, confidence, details, note, _) = (
            part.tokens if is_whole else part.site.tokens,
            part.decided,
        )
        start, end = place.offsets(tokens)
        reading = paraphrase or say([_filler(place, [_borne_out(place.syntax, part)])])
        words = place.passage.written(tokens), head, start, end, head_start, head_end
        said = verb, relation, confidence, reading, note, sentence
        return Annotation("", min(start, head_start), max(end, head_end), *words, *said, {}).with_details(details)

    arguments = tuple(map(annotation, parts))
    slots = {filler.relation: filler.text for filler in fillers}
    others = [
        _written(place, range(first.site.preposition if first.site.preposition >= 0 else first.tokens.start, last.stop))
        for first, last in ((group[0], group[-1].tokens) for group in groups)
        if first.decided.relation == OTHER
    ]
    # Each argument's confidence has the head's doubt in it, which must count once in the whole.
    verbal = details.verbal or 0.0
    sure = (min(1, min(part.decided.confidence for part in group) / max(verbal, 1e-4)) for group in groups)
    return Clause(
        file="",
        start=min([head_start, *(one.start for one in arguments)]),
        end=max([head_end, *(one.end for one in arguments)]),
        head=head,
        head_start=head_start,
        head_end=head_end,
        verb=verb,
        verbal=verbal,
        subject=slots.get(SUBJECT, ""),
        object=slots.get(OBJECT, ""),
        others=others,
        confidence=round(verbal * prod(sure), 4),
        paraphrase=paraphrase,
        sentence=sentence,
        head_lemma=details.head_lemma or "",
        suffix=details.suffix or "",
        kind=details.kind or "",
        arguments=arguments,
        record={},
    )
