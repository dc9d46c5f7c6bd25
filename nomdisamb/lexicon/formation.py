"""A nominalization's suffix and what it names, in the few classes that a corpus linguist would tabulate."""

from collections.abc import Mapping

from nomdisamb.lexicon.derivation import Derivation

DENOTATIONS = ACT, RESULT, AGENT, PATIENT = ("act", "result", "agent", "patient")
ZERO, IRREGULAR = "zero", "irregular"

# Each suffix with its spellings. The first that fits is taken.
_OF_DOERS = {"-er": ("er", "or", "ar", "ress"), "-ant": ("ant", "ent"), "-ist": ("ist", "yst"), "-ee": ("ee",)}
_OF_ACTS = {
    "-ing": ("ing",),
    "-ion": ("ion",),
    "-ment": ("ment",),
    "-ance": ("ance", "ence", "ancy", "ency"),
    "-al": ("al",),
    "-age": ("age",),
    "-ure": ("ure",),
    "-sis": ("sis",),
    "-ism": ("ism",),
    "-ship": ("ship",),
    "-ness": ("ness",),
    "-ity": ("ity",),
    "-th": ("wth", "mth", "lth"),
    "-y": ("y",),
    "-ive": ("ive",),
}
_ANY_SUFFIX = _OF_ACTS | _OF_DOERS

# WordNet's categories of noun. Those not named (communication, cognition) hold acts and results alike.
_ACTS = ("act", "event", "process", "state", "feeling", "phenomenon", "attribute")
_THINGS = ("artifact", "substance", "food", "object", "body", "plant", "animal", "group", "location", "possession")
_MOSTLY = 0.7
_BODIES_OF_DOERS = frozenset({"government", "legislature", "leadership"})


def suffix(noun: str, derivation: Derivation) -> str:
    """`noun` is a lemma."""
    if derivation.kind == "zero" or (derivation.kind == "phrasal" and not noun.endswith("ing")):
        return ZERO
    word = noun.removesuffix("s") if noun.endswith(("ings", "ers")) else noun
    return next((name for name, spellings in _ANY_SUFFIX.items() if word.endswith(spellings)), IRREGULAR)


def denotation(noun: str, derivation: Derivation, shares: Mapping[str, float]) -> str:
    """`shares` has the share of the noun's uses in each of WordNet's categories."""
    if derivation.kind in (AGENT, PATIENT):
        return derivation.kind
    acts, things = (sum(shares[name] for name in names) for names in (_ACTS, _THINGS))
    is_bare = derivation.kind == "zero"
    if noun in _BODIES_OF_DOERS or (is_bare and shares["person"] > _MOSTLY):
        return AGENT
    # A suffix nearly always allows the act, whatever else the noun has come to name.
    return RESULT if things > (acts if is_bare else _MOSTLY) else ACT
