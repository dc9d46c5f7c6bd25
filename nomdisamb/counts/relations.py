"""The relations that are counted. In each, the predicate is the word that governs the argument."""

from nomdisamb.errors import InputError
from nomdisamb.io.layouts import column_key
from nomdisamb.labels import OBJECT, SUBJECT, known_label

ADJECTIVE = "adjective"
TRANSITIVE, INTRANSITIVE = "subject-transitive", "subject-intransitive"
COMPOUND, POSSESSIVE = "compound", "noun-possessive"

VERB_PREPOSITIONS = (
    *("about", "across", "after", "against", "among", "around", "as", "at", "before", "between", "by", "during"),
    *("for", "from", "in", "into", "of", "on", "over", "through", "to", "toward", "under", "with", "within", "without"),
)
NOUN_PREPOSITIONS = ("at", "by", "for", "from", "in", "of", "on", "to", "with")

TUPLE_RELATIONS = (
    *(SUBJECT, TRANSITIVE, INTRANSITIVE, OBJECT, ADJECTIVE, COMPOUND, POSSESSIVE),
    *(f"verb-{preposition}" for preposition in VERB_PREPOSITIONS),
    *(f"noun-{preposition}" for preposition in NOUN_PREPOSITIONS),
)

# How often a word was used in each way. Capitals are counted for nouns that do not open a sentence.
USAGES = ("noun", "plural", "verb", "adjective", "capitalised", "lowercase")


_SPELLINGS = {
    **dict.fromkeys(("adjective", "adj", "amod", "adjectivenoun"), ADJECTIVE),
    **{"verbobject": OBJECT, "verbsubject": SUBJECT, "subjectverb": SUBJECT, "nn": COMPOUND},
}


def read_relation(written: str, allowed: tuple[str, ...], place: str) -> str:
    key = column_key(written)
    relation = (
        _SPELLINGS.get(key) or known_label(key) or next((name for name in allowed if column_key(name) == key), None)
    )
    if relation is None or relation not in allowed:
        listed = ", ".join(allowed[:7]) + (" ..." if len(allowed) > 7 else "")
        raise InputError(f"{place}: {written[:40]!r} is not a relation: use one of {listed}")
    return relation
