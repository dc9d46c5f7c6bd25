"""Writes every file of the lexicon."""

from pathlib import Path

from nomdisamb.errors import InputError
from nomdisamb.lexicon import lexicon as stored
from nomdisamb.lexicon.build.adjectives import relational_adjectives
from nomdisamb.lexicon.build.derivations import Usage, compile_derivations
from nomdisamb.lexicon.build.profiles import noun_profiles, verb_profiles
from nomdisamb.lexicon.build.senses import senses_by_lemma
from nomdisamb.lexicon.build.taxonomies import roget_categories, roget_taxonomy, wordnet_taxonomy
from nomdisamb.lexicon.build.word_lists import compile_morphology
from nomdisamb.lexicon.build.wordnet import WordNet, read_wordnet
from nomdisamb.lexicon.lexicon import Lexicon


def _read_roget(path: Path) -> str:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise InputError(f"{path} cannot be read ({error}): name Roget's Thesaurus as a UTF-8 text file") from None
    if not any(roget_categories(text)):
        raise InputError(f"{path} has no numbered categories: name Project Gutenberg's eBook 10681 as plain text")
    return text


def compile_lexicon(wordnet: WordNet, roget: str, folder: Path, usage: Usage) -> Lexicon:
    morphology = compile_morphology(wordnet)
    nouns = senses_by_lemma(wordnet, "n", morphology.noun)
    taxonomy = wordnet_taxonomy(wordnet, nouns)
    parts = {
        stored.WORDNET: taxonomy.save,
        stored.ROGET: roget_taxonomy(roget, morphology).save,
        stored.DERIVATIONS: compile_derivations(wordnet, morphology, nouns, usage).save,
        stored.ADJECTIVES: relational_adjectives(wordnet, morphology).save,
        stored.NOUN_PROFILES: noun_profiles(wordnet, (nouns[word] for word in taxonomy.words)).save,
        stored.VERB_PROFILES: verb_profiles(wordnet, morphology.verbs.frequency).save,
    }
    morphology.save(folder)
    for name, save in parts.items():
        save(folder / name)
    return Lexicon.load(folder)


def build_lexicon(wordnet: Path, roget: Path, folder: Path, usage: Usage) -> Lexicon:
    """Compile WordNet 3.0's database folder and the text of Roget's Thesaurus into `folder`.

    `usage["verb"]` and `usage["noun"]` are corpus frequencies of lemmas. They choose between a noun's possible verbs
    and admit verbs that WordNet lacks; with `{}`, WordNet decides alone.
    """
    text = _read_roget(Path(roget))
    return compile_lexicon(read_wordnet(Path(wordnet)), text, Path(folder), usage)
