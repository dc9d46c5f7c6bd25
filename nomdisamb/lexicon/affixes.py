"""How English makes nouns from verbs, run backwards: the verbs that a noun's spelling allows."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nomdisamb.lexicon.inflection import bases_of_stem, guess_from_stem


class Candidate(NamedTuple):
    """A string that may or may not be a verb, and the suffix that was taken off to get it."""

    verb: str
    kind: str
    suffix: str = ""


# For each kind: suffixes that join the verb as -ing does, then `noun's ending>verb's endings`.
_AGENT = """
    er or ar ant ent ist ator>e, itor>e, or>ate ant>ate icant>y ist>ize yst>yze cessor>ceed ceptor>ceive cipient>ceive
    ponent>pose ent>y olvent>olve ulsor>el ensor>end ier>e, yer>e, ress>e, stituent>stitute utant>ute tendent>tend
"""
_PATIENT = "ee ee>ate"
_SUFFIXED = """
    ion ation ition al ance ence ancy ency age ure ature iture ery ment>,e iment>y
    ication>y ication>ish faction>fy ition>ish cation>ke amation>aim anation>ain etition>eat unciation>ounce
    isition>ire ellation>eal ption>be ception>ceive umption>ume emption>eem uction>uce olution>olve ention>ene,ain,end
    nction>nguish junction>join sion>de,d,t,re ssion>t,de,ed ulsion>el ance>ate ence>y tenance>tain inence>ain
    ry>,e y>,e acy>ate,e sis>ze,se,size tosis>tose ism>ize th>,e t>,e ness> se>d ief>ieve ice>ise,e
"""
PARTICLES = (
    "about",
    "along",
    "around",
    "away",
    "back",
    "by",
    "down",
    "in",
    "off",
    "on",
    "out",
    "over",
    "through",
    "up",
)
_PARTICLES_IN_FRONT = ("down", "in", "off", "on", "out", "over", "through", "up")
# These make a new verb of a verb: "overexpression" is from "overexpress".
VERB_PREFIXES = (
    *("auto", "bio", "co", "counter", "cross", "cryo", "de", "dis", "down", "dys", "electro", "hyper", "hypo"),
    *("immuno", "inter", "mal", "micro", "mis", "mono", "out", "over", "photo", "poly", "pre", "radio", "re", "sub"),
    *("super", "tele", "trans", "ultra", "un", "under", "up"),
)
# These join the noun only: "nonpayment" is from "pay".
NOUN_PREFIXES = ("chemo", "cyber", "geo", "macro", "mega", "mini", "multi", "nano", "neo", "neuro", "non", "vaso")
# Endings that are safe to undo even when nobody has been seen to use the verb.
_PRODUCTIVE = (
    ("ization", "ize", "suffixed"),
    ("ification", "ify", "suffixed"),
    ("ation", "ate", "suffixed"),
    ("fection", "fect", "suffixed"),
    ("duction", "duce", "suffixed"),
    ("olysis", "olyze", "suffixed"),
    ("ocytosis", "ocytose", "suffixed"),
    ("izer", "ize", "agent"),
    ("ifier", "ify", "agent"),
    ("ator", "ate", "agent"),
)
# These verbs often have their object joined to their noun: "lawmaker", "peacekeeping".
WITH_OBJECT_INSIDE = re.compile(
    r"(?!over|under|down|hand)([a-z]{3,})-?(?:build|buy|find|hold|keep|mak|own|pay|seek|tell|writ)(?:er|ing)"
)
_SHORTEST_VERB = 2
_HAS_A_SYLLABLE = re.compile(r"[a-z-]*[aeiouy][a-z-]*")
MAX_WORD_LENGTH = 60


def _rules() -> dict[str, list[tuple[str, list[str] | None]]]:
    rules: dict[str, list[tuple[str, list[str] | None]]] = {}
    for kind, written in (("agent", _AGENT), ("patient", _PATIENT), ("gerund", "ing"), ("suffixed", _SUFFIXED)):
        for rule in written.split():
            ending, changes, replacements = rule.partition(">")
            rules.setdefault(ending, []).append((kind, replacements.split(",") if changes else None))
    return rules


_RULES = _rules()
_LONGEST_ENDING = max(map(len, _RULES))


def without_suffix(noun: str) -> Iterator[Candidate]:
    """Longest ending first.

    >>> "receive" in [candidate.verb for candidate in without_suffix("reception")]
    True
    """
    for length in range(min(_LONGEST_ENDING, len(noun)), 0, -1):
        stem, ending = noun[:-length], noun[-length:]
        for kind, replacements in _RULES.get(ending, ()):
            verbs = bases_of_stem(stem) if replacements is None else [stem + new for new in replacements]
            yield from (Candidate(verb, kind, ending) for verb in verbs if len(verb) >= _SHORTEST_VERB)


def with_particle(noun: str) -> Iterator[Candidate]:
    """Phrasal verbs.

    >>> [candidate.verb for noun in ("take-over", "outbreak") for candidate in with_particle(noun)]
    ['take over', 'break out']
    """
    splits = [(noun.removesuffix(particle), particle) for particle in PARTICLES if noun.endswith(particle)]
    splits += [(noun.removeprefix(particle), particle) for particle in _PARTICLES_IN_FRONT if noun.startswith(particle)]
    for rest, particle in splits:
        verb = rest.strip("-")
        for base in bases_of_stem(verb[:-3]) if verb.endswith("ing") and len(verb) > 5 else [verb]:
            if len(base) >= _SHORTEST_VERB:
                yield Candidate(f"{base} {particle}", "phrasal")


def without_prefix(word: str, prefixes: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """Each way to cut the word into a prefix and the rest.

    >>> list(without_prefix("re-elect", VERB_PREFIXES))
    [('re', 'elect')]
    """
    for prefix in prefixes:
        if word.startswith(prefix) and len(rest := word.removeprefix(prefix).lstrip("-")) > 2:
            yield prefix, rest


def coined(noun: str) -> Candidate | None:
    """The verb that a productive suffix implies.

    >>> coined("ubiquitination").verb, coined("vlogging").verb, coined("nation")
    ('ubiquitinate', 'vlog', None)
    """
    for ending, replacement, kind in _PRODUCTIVE:
        stem = noun.removesuffix(ending)
        if stem != noun and len(stem) > 2 and _HAS_A_SYLLABLE.fullmatch(stem):
            return Candidate(stem + replacement, kind, ending)
    stem = noun.removesuffix("ing")
    if stem != noun and len(stem) > 3 and not noun.endswith("thing") and _HAS_A_SYLLABLE.fullmatch(stem):
        return Candidate(guess_from_stem(stem), "gerund", "ing")
    return None
