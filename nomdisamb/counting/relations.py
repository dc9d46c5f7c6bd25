"""The relations that are counted. In each, the predicate is the word that governs the argument."""

SUBJECT, OBJECT, ADJECTIVE = "subject", "object", "adjective"
TRANSITIVE, INTRANSITIVE = "subject-transitive", "subject-intransitive"
COMPOUND, POSSESSIVE = "compound", "noun-possessive"

VERB_PREPOSITIONS = (
    *("about", "across", "after", "against", "among", "around", "as", "at", "before", "between", "by", "during"),
    *("for", "from", "in", "into", "of", "on", "over", "through", "to", "toward", "under", "with", "within", "without"),
)
NOUN_PREPOSITIONS = ("at", "by", "for", "from", "in", "of", "on", "to", "with")

RELATIONS = (
    *(SUBJECT, TRANSITIVE, INTRANSITIVE, OBJECT, ADJECTIVE, COMPOUND, POSSESSIVE),
    *(f"verb-{preposition}" for preposition in VERB_PREPOSITIONS),
    *(f"noun-{preposition}" for preposition in NOUN_PREPOSITIONS),
)

# How often a word was used in each way. Capitals are counted for nouns that do not open a sentence.
USAGES = ("noun", "plural", "verb", "adjective", "capitalised", "lowercase")
