"""What is known about single words: lemmas, the verb behind a noun, and classes of nouns."""

from nomdisamb.lexicon.categories import NOUN_CATEGORIES, VERB_FEATURES
from nomdisamb.lexicon.derivation import KINDS, Derivation
from nomdisamb.lexicon.formation import DENOTATIONS
from nomdisamb.lexicon.lexicon import Lexicon
from nomdisamb.lexicon.morphology import Morphology
from nomdisamb.lexicon.taxonomy import Taxonomy

__all__ = [
    "DENOTATIONS",
    "KINDS",
    "NOUN_CATEGORIES",
    "VERB_FEATURES",
    "Derivation",
    "Lexicon",
    "Morphology",
    "Taxonomy",
]
