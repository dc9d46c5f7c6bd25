"""Evidence from the parse: how a candidate hangs in the tree, and what stands around the head."""

import numpy as np

from nomdisamb.corpus.tree import ADJECTIVE_TAGS, NOUN_TAGS, VERB_TAGS
from nomdisamb.counts.counts import Counts
from nomdisamb.counts.relations import ADJECTIVE, COMPOUND, NOUN_PREPOSITIONS, VERB_PREPOSITIONS
from nomdisamb.counts.table import pair_keys
from nomdisamb.features.blocks import FeatureBlock, flags, numbered
from nomdisamb.features.evidence import Evidence
from nomdisamb.io.arrays import Array
from nomdisamb.labels import CONSTRUCTIONS
from nomdisamb.nominals.nominal import Place
from nomdisamb.nominals.syntax import MODIFIER_DEPS, Site, Syntax
from nomdisamb.nominals.vocabulary import Vocabulary

_TAGS = ("NN", "NNS", "NNP", "NNPS", "JJ", "CD", "VBG", "PRP", "DT")
_ARGUMENT_CUES = numbered(
    *("in a parse", "adjacent", "plain compound", "earlier word", "shared with another head", "coordinated"),
    *("first phrase", "second phrase", "later phrase", "hyphenated", "has its own of-phrase", "long", "has a number"),
    *(f"attached to {what}" for what in ("the head", "the next word", "a noun", "a verb", "something else")),
    *(f"tagged {tag}" for tag in _TAGS),
    *(f"before {tag}" for tag in ("NN", "NNS", "NNP", "JJ", "VBG", "VBN", "CC")),
    *(f"after {tag}" for tag in ("NN", "NNP", "JJ", "DT", "CD", "IN", "CC", "POS", "TO", "MD", "VBD", ",")),
    *(f"as {dep}" for dep in ("compound", "amod", "nmod", "conj", "nsubj", "dobj", "pobj")),
)
_DETERMINERS = ("the", "a", "an", "this", "these", "no", "any")
_NEXT_WORDS = ("that", "to", "of", "for", "in", "on", "and", "(")
_GOVERNING_WORDS = ("of", "in", "for", "on", "by", "with", "to", "at", "from", "after", "during", "as", "under")
_HEAD_CUES = numbered(
    *("in a parse", "capitalised", "in capitals", "before a capital", "after a capital", "modifies a noun", "counted"),
    *("described", "has a clause", "bare", "alone"),
    *(f"tagged {tag}" for tag in ("NN", "NNS", "NNP", "NNPS", "VBG")),
    *(f"as {dep}" for dep in ("nsubj", "nsubjpass", "dobj", "pobj", "attr", "compound", "conj", "appos", "root")),
    *(f"determiner {word}" for word in _DETERMINERS),
    *(f"followed by '{word}'" for word in _NEXT_WORDS),
    *(
        f"followed by {tag}"
        for tag in ("NN", "NNS", "NNP", "IN", "DT", "JJ", "VBD", "VBZ", "VBP", "MD", ".", ",", "HYPH")
    ),
    *(f"governed by '{word}'" for word in _GOVERNING_WORDS),
    *(f"has {construction}" for construction in CONSTRUCTIONS),
)
_GOVERNOR_WIDTH = 24


def _attachment(syntax: Syntax, site: Site) -> int:
    """The word that the parser hung the candidate on, under either scheme of labels."""
    if site.preposition < 0:
        return syntax.heads[site.noun] if site.construction == "possessive" else syntax.governor(site.tokens)
    above = syntax.heads[site.preposition]
    return syntax.heads[above] if syntax.deps[site.preposition] == "case" else above


def argument_cues(place: Place, site: Site) -> list[str]:
    syntax, tokens = place.syntax, site.tokens
    above, following = _attachment(syntax, site), syntax.after(tokens[-1])
    if above in place.head:
        attached = "the head"
    elif above == following:
        attached = "the next word"
    else:
        tag = syntax.tag(above)
        attached = "a noun" if tag in NOUN_TAGS else "a verb" if tag in VERB_TAGS else "something else"
    phrases_before = len({one.group for one in place.sites if 0 <= one.preposition < site.preposition})
    holds = {
        "adjacent": site.is_adjacent,
        "plain compound": site.is_plain,
        "earlier word": site.construction in CONSTRUCTIONS[:2] and not site.is_adjacent,
        "shared with another head": site.is_shared,
        "coordinated": any(one.group == site.group and one is not site for one in place.sites),
        ("first phrase", "second phrase", "later phrase")[min(phrases_before, 2)]: site.preposition >= 0,
        "hyphenated": syntax.joins(tokens.stop),
        "has its own of-phrase": site.preposition >= 0 and "of" in syntax.words[site.noun : tokens.stop],
        "long": site.noun - tokens.start > 1,
        "has a number": "CD" in syntax.tags[tokens.start : site.noun + 1],
    }
    found = ["in a parse", f"attached to {attached}", f"tagged {syntax.tags[site.noun]}"]
    if site.preposition < 0:
        found += [f"before {syntax.tag(following)}", f"after {syntax.tag(syntax.before(tokens.start))}"]
        found.append(f"as {syntax.deps[site.noun]}")
    return found + [cue for cue, is_so in holds.items() if is_so]


def _rival(syntax: Syntax, site: Site) -> tuple[int, str]:
    """The other word that the candidate may belong to, and the relation in which the two would be counted."""
    if site.preposition < 0:
        following = syntax.after(site.tokens[-1] + syntax.joins(site.tokens.stop))
        return (-1 if following in site.head else following), COMPOUND
    word, above = syntax.word(site.preposition), _attachment(syntax, site)
    if syntax.tag(above) in VERB_TAGS:
        return (above, f"verb-{word}") if word in VERB_PREPOSITIONS else (-1, COMPOUND)
    before = syntax.before(site.preposition)
    return (before, f"noun-{word}") if word in NOUN_PREPOSITIONS and before not in site.head else (-1, COMPOUND)


def _rival_columns(counts: Counts, rivals: Array, relations: Array, nouns: Array, adjectives: Array) -> Array:
    """In "heart disease treatment", how well heart goes with disease."""
    columns = np.zeros((len(rivals), 5), np.float32)
    for relation in set(relations[rivals >= 0].tolist()):
        rows = np.flatnonzero((relations == relation) & (rivals >= 0))
        totals, seen = counts.totals(relation), counts.look_up(relation, pair_keys(rivals[rows], nouns[rows]))
        own = totals.as_predicate(rivals[rows])[:, 0]
        expected = own * (totals.as_argument(nouns[rows])[:, 0] / max(1, totals.overall[0]))
        uses = counts.usage("verb" if relation.startswith("verb") else "noun")[rivals[rows]]
        columns[rows, 0], columns[rows, 1] = np.log1p(seen), np.log((seen + 0.3) / (expected + 0.3))
        columns[rows, 2] = np.sqrt(np.minimum(own / (uses + 5), 1))
    columns[:, 3] = np.log1p(counts.look_up(ADJECTIVE, pair_keys(adjectives, rivals)))
    columns[:, 4] = rivals >= 0
    return columns


def argument_syntax(evidence: Evidence) -> FeatureBlock:
    readings, counts, lemma = evidence.readings, evidence.knowledge.counts, evidence.knowledge.helper(Vocabulary).lemma
    rows, cues, rivals, relations, own_words = [], [], [], [], []
    for row in readings.parsed:
        if (place := readings.nominals[row].place) and (site := readings.arguments[row].site):
            rival, relation = _rival(place.syntax, site)
            rows.append(row)
            cues.append(argument_cues(place, site))
            rivals.append(lemma(place.syntax.word(rival), place.syntax.tag(rival)))
            relations.append(relation)
            own_words.append(place.syntax.word(site.noun) if site.preposition < 0 else "")
    nouns, heads, _ = (ids[rows] for ids in evidence.row_ids)
    adjectives = counts.ids(own_words)
    rival_columns = _rival_columns(counts, counts.ids(rivals), np.array(relations, object), nouns, adjectives)
    with_head = np.log1p(counts.look_up(ADJECTIVE, pair_keys(adjectives, heads)))
    return FeatureBlock.for_rows(rows, [flags(cues, _ARGUMENT_CUES), rival_columns, with_head])


def _governor(syntax: Syntax, last: int) -> tuple[str, int]:
    """The preposition that brings the head's phrase, if one does, and the word that the phrase depends on."""
    above = syntax.heads[last]
    if syntax.deps[last] == "pobj":
        return syntax.word(above), syntax.heads[above]
    markers = syntax.tree.children(last, ("case",))
    return syntax.word(markers[0]) if markers else "", -1 if above == last else above


def head_cues(place: Place) -> list[str]:
    syntax, last = place.syntax, place.head[-1]
    word, before, following = syntax.words[last], syntax.before(place.head.start), syntax.after(last)
    children, preposition = syntax.tree.children_by_label(last), _governor(syntax, last)[0]
    is_capitalised = word[:1].isupper() and before >= 0
    holds = {
        "capitalised": is_capitalised,
        "in capitals": word.isupper(),
        "before a capital": is_capitalised and following >= 0 and syntax.words[following].istitle(),
        "after a capital": is_capitalised and syntax.words[before].istitle(),
        "modifies a noun": syntax.deps[last] in MODIFIER_DEPS and syntax.heads[last] > last and not preposition,
        "counted": "nummod" in children,
        "described": any(syntax.tags[child] in ADJECTIVE_TAGS for child in children.get("amod", ())),
        "has a clause": "acl" in children or "relcl" in children,
        "bare": "det" not in children and "poss" not in children,
        "alone": not place.sites,
    }
    dep = "pobj" if preposition else syntax.deps[last]
    found = ["in a parse", f"tagged {syntax.tags[last]}", f"as {dep}", f"governed by '{preposition}'"]
    found += [f"followed by '{syntax.word(following)}'", f"followed by {syntax.tag(following)}"]
    found += [f"determiner {syntax.word(child)}" for child in children.get("det", ())]
    return found + [f"has {site.construction}" for site in place.sites] + [cue for cue in holds if holds[cue]]


def head_syntax(evidence: Evidence) -> FeatureBlock:
    readings, lemma = evidence.readings, evidence.knowledge.helper(Vocabulary).lemma
    _, firsts, spread = np.unique(readings.owners[readings.parsed], return_index=True, return_inverse=True)
    places = [place for first in firsts.tolist() if (place := readings.nominals[readings.parsed[first]].place)]
    governors = ((place.syntax, _governor(place.syntax, place.head[-1])[1]) for place in places)
    vectors = evidence.knowledge.encoder.of([lemma(syntax.word(at), syntax.tag(at)) for syntax, at in governors])
    columns = flags(list(map(head_cues, places)), _HEAD_CUES), vectors[:, :_GOVERNOR_WIDTH]
    return FeatureBlock.for_rows(readings.parsed, [part[spread] for part in columns])
