"""English's regular endings: which bases a form could have, and the best guess for a word in no dictionary."""

import re

_TAKES_ES = ("s", "x", "z", "ch", "sh", "o")
# A stem like "hop" doubles its consonant before an ending, so "hoped" is not from it.
_WOULD_DOUBLE = re.compile(r"(?:qu|[^aeiou])*[aeiou][^aeiouwxy]")
_LOST_AN_E = re.compile(
    r"(?:[cvu]|[^z]z|[^s]s|[^aeiourwl]l|[adru]g|[^aeo]at|[^aeiou](?:[aiouy][bdkmp]|[aiu][lnr]|[ou]t))$"
)
_DOUBLED = re.compile(r"([^aeiou])\1$")
_ADVERB_ENDINGS = {"blic": "blicly", "ic": "ically", "ble": "bly", "ly": "ly", "y": "ily", "ll": "lly"}
SAME_IN_PLURAL = frozenset({"sheep", "deer", "fish", "aircraft", "spacecraft", "species", "series", "offspring"})
_IRREGULAR_PLURALS = {
    **{"child": "children", "person": "people", "foot": "feet", "tooth": "teeth", "goose": "geese", "ox": "oxen"},
    **{"mouse": "mice", "louse": "lice", "datum": "data", "bacterium": "bacteria", "criterion": "criteria"},
    **{"phenomenon": "phenomena", "mitochondrion": "mitochondria", "nucleus": "nuclei", "stimulus": "stimuli"},
    **{"fungus": "fungi", "locus": "loci", "larva": "larvae", "alga": "algae", "medium": "media", "life": "lives"},
}
# A noun's ending and its plural's. The first that fits is taken.
_PLURAL_ENDINGS = {
    **{ending: f"{ending}s" for ending in ("human", "german", "roman", "shaman", "stomach", "monarch", "epoch")},
    **{ending: f"{ending}es" for ending in ("hero", "ato", "echo", "veto", "quito")},
    **{"man": "men", "sis": "ses", "xis": "xes", "wife": "wives", "knife": "knives", "leaf": "leaves", "o": "os"},
    **{"loaf": "loaves", "thief": "thieves", "alf": "alves", "elf": "elves", "wolf": "wolves"},
}
_ANY_PLURAL_ENDING = tuple(_PLURAL_ENDINGS)


def bases_before_s(word: str) -> list[str]:
    """Every word of which this could be the -s form.

    >>> bases_before_s("flies")
    ['flie', 'fly']
    """
    if not word.endswith("s") or word.endswith("ss"):
        return []
    if word.endswith("ies"):
        return [word[:-1], f"{word[:-3]}y"]
    return [word[:-1], word[:-2]] if word.endswith("es") and word[:-2].endswith(_TAKES_ES) else [word[:-1]]


def guess_before_s(word: str) -> str:
    """An unknown word without its -s. Short words and Latin or Greek singulars keep theirs.

    >>> [guess_before_s(word) for word in ("cytokines", "inboxes", "apoptosis", "genomics")]
    ['cytokine', 'inbox', 'apoptosis', 'genomics']
    """
    if not re.search(r"[a-z]{3}s$", word) or word.endswith(("ss", "us", "is", "ics")):
        return word
    if word.endswith("ies") and len(word) > 5:
        return f"{word[:-3]}y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes", "zzes", "viruses")) else word[:-1]


def bases_of_stem(stem: str) -> list[str]:
    """Every word that could leave this stem before an ending such as -ed, -ing or -er.

    >>> bases_of_stem("hop"), bases_of_stem("hopp")
    (['hope'], ['hoppe', 'hopp', 'hop'])
    """
    bases = [f"{stem}e"] if _WOULD_DOUBLE.fullmatch(stem) else [f"{stem}e", stem]
    if _DOUBLED.search(stem) or stem.endswith("ick"):
        bases.append(stem[:-1])
    return [f"{stem[:-1]}y", *bases] if stem.endswith("i") else bases


def guess_from_stem(stem: str) -> str:
    """The likeliest base of an unknown stem.

    >>> [guess_from_stem(stem) for stem in ("phosphorylat", "vlogg", "text", "gamifi")]
    ['phosphorylate', 'vlog', 'text', 'gamify']
    """
    if _DOUBLED.search(stem):
        return stem if stem[-1] in "flsz" else stem[:-1]
    if stem.endswith("i"):
        return f"{stem[:-1]}y"
    return f"{stem}e" if _LOST_AN_E.search(stem) else stem


def with_s(verb: str) -> str:
    """The third person singular of one word.

    >>> [with_s(verb) for verb in ("fly", "play", "go", "have")]
    ['flies', 'plays', 'goes', 'has']
    """
    if irregular := {"be": "is", "have": "has", "quiz": "quizzes"}.get(verb):
        return irregular
    if verb.endswith(("y", "o")) and verb[-2:-1] in "aeiou":
        return f"{verb}s"
    if verb.endswith("y"):
        return f"{verb[:-1]}ies"
    return f"{verb}es" if verb.endswith(_TAKES_ES) else f"{verb}s"


def plural(noun: str) -> str:
    """
    >>> [plural(noun) for noun in ("policy", "woman", "German", "analysis", "shelf", "piano", "tomato", "child")]
    ['policies', 'women', 'Germans', 'analyses', 'shelves', 'pianos', 'tomatoes', 'children']
    """
    if noun in SAME_IN_PLURAL or noun in _IRREGULAR_PLURALS:
        return _IRREGULAR_PLURALS.get(noun, noun)
    if not noun.lower().endswith(_ANY_PLURAL_ENDING):
        return with_s(noun)
    ending = next(filter(noun.lower().endswith, _PLURAL_ENDINGS))
    return noun[: len(noun) - len(ending) + 1] + _PLURAL_ENDINGS[ending][1:]


def with_ly(adjective: str) -> str:
    """The regular adverb, whether or not anyone uses it."""
    for ending, replacement in _ADVERB_ENDINGS.items():
        if adjective.endswith(ending):
            return adjective.removesuffix(ending) + replacement
    return f"{adjective}ly"
