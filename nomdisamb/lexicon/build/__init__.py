"""Compiles the lexicon from WordNet, Roget's Thesaurus and corpus frequencies. Labelling never imports it."""

from nomdisamb.lexicon.build.lexicon import build_lexicon
from nomdisamb.lexicon.build.word_lists import build_morphology

__all__ = ["build_lexicon", "build_morphology"]
