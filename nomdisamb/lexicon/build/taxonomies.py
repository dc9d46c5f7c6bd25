"""Compiles the two taxonomies of class-based smoothing."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from nomdisamb.lexicon.build.senses import Hierarchy, Weighted
from nomdisamb.lexicon.build.wordnet import WordNet
from nomdisamb.lexicon.morphology import Morphology
from nomdisamb.lexicon.normalise import normalise
from nomdisamb.lexicon.taxonomy import Taxonomy

# "409. [Hissing sounds.] Sibilation -- N. ", which may wrap but holds no empty line and no other number.
_HEADING = re.compile(r"^[ \t]*(\d+[a-z]?)\.\s((?:[^\d\n]|\n(?![ \t]*\n)){1,300}?)--\s+N\.", re.MULTILINE)
_END_OF_NOUNS = re.compile(r"(?:^[ \t]*|[.;] )(?:V|Adj|Adv|Phr|Int|Pron)\.\s|\n[ \t]*\n", re.MULTILINE)
_REMARK = re.compile(r"\[[^\]]*\]|\([^)]*\)")
_CROSS_REFERENCE = re.compile(r"&c\.?\s*(?:(?:adj|adv|v|n)\b|\d+[a-z]?\b)?")
_ENTRY = re.compile(r"[a-z][a-z'-]+(?: [a-z'-]+){0,2}")


def _class_names(wordnet: WordNet, synsets: set[str]) -> dict[str, str]:
    """A synset's first word, with a synonym or its hypernym where other classes start with the same word."""
    uses = Counter(wordnet.synsets[synset].words[0] for synset in synsets)
    taken: Counter[str] = Counter()
    names = {}
    for synset in sorted(synsets):
        entry = wordnet.synsets[synset]
        name = entry.words[0]
        hints = (*entry.words[1:], *(wordnet.synsets[above].words[0] for above in entry.hypernyms))
        if uses[name] > 1 and hints:
            name = f"{name} ({hints[0]})"
        taken[name] += 1
        names[synset] = name if taken[name] == 1 else f"{name} #{taken[name]}"
    return names


def wordnet_taxonomy(wordnet: WordNet, nouns: dict[str, Weighted]) -> Taxonomy:
    hierarchy = Hierarchy(wordnet)
    classes = {}
    for noun, senses in nouns.items():
        own = {sense.synset for sense, _ in senses}
        # Only the root has nothing above it.
        classes[noun] = set().union(*map(hierarchy.above, own)) - own or own
    names = _class_names(wordnet, set().union(*classes.values()))
    return Taxonomy.from_mapping({noun: [names[synset] for synset in own] for noun, own in classes.items()})


def roget_categories(text: str) -> Iterator[tuple[str, list[str]]]:
    """Each category's name and the entries of its noun section, from Project Gutenberg's edition of 1911.

    >>> list(roget_categories("7. [Loud.] Cry -- N. cry &c v.; hue and cry,\\nvox [Lat.].\\nV. shout."))
    [('cry (7)', ['cry', 'hue and cry', 'vox'])]
    """
    headings = list(_HEADING.finditer(text))
    for heading, following in zip(headings, [*headings[1:], None], strict=False):
        section = _END_OF_NOUNS.split(text[heading.end() : following and following.start()], maxsplit=1)[0]
        section = _CROSS_REFERENCE.sub(",", _REMARK.sub(",", re.sub(r"-\n\s*", "-", section)))
        entries = (normalise(entry) for entry in re.split(r"[,;:.!?]", section))
        title = normalise(_REMARK.sub("", heading[2])).strip(" .").replace(". ", ", ")
        yield f"{title} ({heading[1]})", [entry for entry in entries if _ENTRY.fullmatch(entry)]


def roget_taxonomy(text: str, morphology: Morphology) -> Taxonomy:
    classes = defaultdict(list)
    for name, entries in roget_categories(text):
        for entry in entries:
            classes[morphology.noun(entry)].append(name)
    return Taxonomy.from_mapping(classes)
