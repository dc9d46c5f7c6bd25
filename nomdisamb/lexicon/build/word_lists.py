"""Compiles `Morphology` from WordNet's words, irregular forms and sense frequencies."""

from pathlib import Path

from nomdisamb.lexicon.build.wordnet import Sense, WordNet, read_wordnet
from nomdisamb.lexicon.inflection import bases_before_s
from nomdisamb.lexicon.morphology import Morphology, WordList
from nomdisamb.lexicon.spelling import CHECKED_RULES, respellings, with_ize

# They look like the plural of another noun, but are seldom used as one.
_INVARIANT = ("aids", "corps", "data", "means", "media", "news", "series", "species")
# The sense-tagged corpus is from 1961, when armies were routed more often than packets.
_MODERN_FORMS = {"routed": "route", "routing": "route"}
# Sense-tagged occurrences from which a word counts as common.
_COMMON = 10


def _american_spellings(senses: dict[str, list[Sense]], frequency: dict[str, int]) -> dict[str, str]:
    """Respellings that share a synset with the word, and that the American sense-tagged corpus uses no less."""
    step = {}
    for word, own in senses.items():
        synonyms = {sense.synset for sense in own}
        for other in (with_ize(word), *respellings(word, CHECKED_RULES)):
            shared = other != word and any(sense.synset in synonyms for sense in senses.get(other, ()))
            if shared and frequency[other] >= frequency[word]:
                step[word] = other
                break
    return {word: step.get(other, other) for word, other in step.items()}


def _is_name_like_a_plural(word: str, senses: list[Sense]) -> bool:
    return word.endswith(("s", "men")) and all(sense.capitalised for sense in senses)


def _word_list(wordnet: WordNet, pos: str) -> WordList:
    # Other phrases inflect as their last word does, so they need no entry.
    senses = {
        word: own
        for word, own in wordnet.senses[pos].items()
        if pos == "v" or " " not in word or _is_name_like_a_plural(word, own)
    }
    frequency = {word: sum(sense.tagged for sense in own) for word, own in senses.items()}
    words = WordList(frequency, {}, _american_spellings(senses, frequency))
    for form, bases in wordnet.irregular[pos].items():
        if base := words.commonest(bases):
            words.irregular[form] = base
    return words


def _settle_plurals(nouns: WordList, wordnet: WordNet) -> None:
    """Decide about forms that are both a noun and another's plural: "sales" is a plural, "opera" and "Wales" not."""
    frequency = nouns.frequency
    for form, base in list(nouns.irregular.items()):
        own_word = form in frequency and frequency[base] < max(_COMMON, frequency[form])
        if own_word or (form.endswith("ses") and frequency.get(form[:-1], 0) >= _COMMON):
            del nouns.irregular[form]
    for form in frequency:
        singular = nouns.commonest(base for base in bases_before_s(form) if len(base) > 2)
        if singular is None or form.endswith("ics"):
            continue
        is_name, base_is_name = (all(s.capitalised for s in wordnet.senses["n"][word]) for word in (form, singular))
        doubtful = is_name or base_is_name or form.endswith(("is", "us"))
        if not doubtful or frequency[singular] > frequency[form]:
            nouns.irregular[form] = singular
    for form in _INVARIANT:
        nouns.irregular.pop(form, None)
        frequency.setdefault(form, 0)


def compile_morphology(wordnet: WordNet) -> Morphology:
    nouns, verbs, adjectives = (_word_list(wordnet, pos) for pos in "nva")
    _settle_plurals(nouns, wordnet)
    verbs.irregular.update({form: base for form, base in _MODERN_FORMS.items() if base in verbs.frequency})
    return Morphology(nouns, verbs, adjectives)


def build_morphology(wordnet_folder: Path | str) -> Morphology:
    """The part of the lexicon that counting needs, and so the part that needs no counts."""
    return compile_morphology(read_wordnet(Path(wordnet_folder)))
