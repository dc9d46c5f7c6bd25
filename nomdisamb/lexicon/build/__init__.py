"""Compiles the lexicon from WordNet, Roget's Thesaurus and corpus frequencies. Labelling never imports it."""
