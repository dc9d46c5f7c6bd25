"""WordNet 3.0, read once through NLTK into plain records."""

import shutil
import tempfile
import warnings
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from nomdisamb.errors import InputError, MissingDependencyError
from nomdisamb.lexicon.categories import NOUN_CATEGORIES, VERB_CATEGORIES
from nomdisamb.lexicon.normalise import normalise

_PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_FILES = (
    "cntlist.rev",
    *(name for part in _PARTS.values() for name in (f"index.{part}", f"data.{part}", f"{part}.exc")),
)
# In the order of their numbers. Debian's package leaves out the file that lists them.
_LEXICOGRAPHER_FILES = (
    *("adj.all", "adj.pert", "adv.all"),
    *(f"noun.{name}" for name in NOUN_CATEGORIES),
    *(f"verb.{name}" for name in VERB_CATEGORIES),
    "adj.ppl",
)


class Link(NamedTuple):
    """The word sense at the far end of a pointer."""

    word: str
    pos: str
    synset: str


class Synset(NamedTuple):
    category: str
    gloss: str
    words: tuple[str, ...]
    hypernyms: tuple[str, ...]
    causes: bool


class Sense(NamedTuple):
    """One meaning of one word. `tagged` is how often it occurs in the sense-tagged corpus."""

    synset: str
    tagged: int
    capitalised: bool
    derived: tuple[Link, ...]
    pertains_to: tuple[Link, ...]
    frames: tuple[int, ...]


@dataclass(frozen=True)
class WordNet:
    """Synsets by name; and by part of speech (n, v, a), each word's senses, commonest first, and irregular forms."""

    synsets: dict[str, Synset]
    senses: dict[str, dict[str, list[Sense]]]
    irregular: dict[str, dict[str, list[str]]]
    adverbs: frozenset[str]


def _links(lemmas: list[Any]) -> tuple[Link, ...]:
    found = {Link(normalise(one.name()), one.synset().pos().replace("s", "a"), one.synset().name()) for one in lemmas}
    return tuple(sorted(found))


def _records(reader: Any, folder: Path) -> WordNet:
    # NLTK's own `count` searches the file anew for each sense.
    tagged = {key: int(count) for key, _, count in map(str.split, (folder / "cntlist.rev").read_text().splitlines())}
    wordnet = WordNet({}, {}, {}, frozenset(reader.all_lemma_names("r")))
    for pos in "nva":
        senses: dict[str, list[Sense]] = defaultdict(list)
        for name in sorted(reader.all_lemma_names(pos)):
            for lemma in reader.lemmas(name, pos):
                synset = lemma.synset()
                if synset.name() not in wordnet.synsets:
                    wordnet.synsets[synset.name()] = Synset(
                        synset.lexname().partition(".")[2],
                        synset.definition(),
                        tuple(map(normalise, synset.lemma_names())),
                        tuple(sorted(above.name() for above in synset.hypernyms() + synset.instance_hypernyms())),
                        bool(synset.causes()),
                    )
                sense = Sense(
                    synset.name(),
                    tagged.get(lemma.key(), 0),
                    not lemma.name().islower(),
                    _links(lemma.derivationally_related_forms()),
                    _links(lemma.pertainyms()),
                    tuple(lemma.frame_ids()),
                )
                senses[normalise(name)].append(sense)
        wordnet.senses[pos] = dict(senses)
        lines = (folder / f"{_PARTS[pos]}.exc").read_text().splitlines()
        wordnet.irregular[pos] = {form: bases for form, *bases in (map(normalise, line.split()) for line in lines)}
    return wordnet


@lru_cache(maxsize=1)
def read_wordnet(folder: Path) -> WordNet:
    """Read the database files in `folder`, as Debian's wordnet-base or NLTK's download has them."""
    try:
        import nltk
        from nltk.corpus.reader.wordnet import WordNetCorpusReader
    except ImportError:
        raise MissingDependencyError("building the lexicon needs NLTK: pip install 'nomdisamb[build]'") from None
    for name in _FILES:
        if not (folder / name).is_file():
            raise InputError(f"{folder} has no {name}: name the folder that holds WordNet 3.0's database files")
    # Mapping to other WordNet versions would look for NLTK's own download.
    reader_class = type("Reader", (WordNetCorpusReader,), {"map_wn": lambda self: None})
    # NLTK reads only private files, in folders on its search path.
    with tempfile.TemporaryDirectory() as name, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The multilingual functions")
        copy = Path(name)
        for file in _FILES:
            shutil.copyfile(folder / file, copy / file)
        (copy / "lexnames").write_text("".join(f"{n} {file} 0\n" for n, file in enumerate(_LEXICOGRAPHER_FILES)))
        for path in copy.iterdir():
            path.chmod(0o600)
        nltk.data.path.append(name)
        try:
            return _records(reader_class(name, None), copy)
        finally:
            nltk.data.path.remove(name)
