"""The stored lexicon, whose files are read on first use."""

from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Self

from nomdisamb.io.arrays import Array, reading
from nomdisamb.io.atomic import atomic_file
from nomdisamb.io.lazy import lazy_property
from nomdisamb.lexicon import formation
from nomdisamb.lexicon.adjectives import RelationalAdjectives
from nomdisamb.lexicon.categories import NOUN_CATEGORIES, VERB_FEATURES
from nomdisamb.lexicon.derivation import Derivation, Derivations
from nomdisamb.lexicon.inflection import with_ly
from nomdisamb.lexicon.morphology import MORPHOLOGY, Morphology
from nomdisamb.lexicon.profiles import Profiles
from nomdisamb.lexicon.rows import find_rows, positions
from nomdisamb.lexicon.taxonomy import Taxonomy

WORDNET, ROGET, DERIVATIONS, ADJECTIVES = "wordnet.npz", "roget.npz", "derivations.npz", "adjectives.npz"
NOUN_PROFILES, VERB_PROFILES = "noun-categories.npz", "verb-frames.npz"
FILES = (MORPHOLOGY, WORDNET, ROGET, DERIVATIONS, ADJECTIVES, NOUN_PROFILES, VERB_PROFILES)


class Lexicon:
    """Lemmas, verbs behind nouns, and taxonomies. Every method takes words that `normalise` has been applied to.

    >>> lexicon = Lexicon.shipped()
    >>> lexicon.derivation("losses").verb, lexicon.noun_of_adjective("cardiac")
    ('lose', 'heart')
    """

    def __init__(self, folder: Path | str) -> None:
        self.folder = Path(folder).absolute()

    @classmethod
    def load(cls, folder: Path | str) -> Self:
        """Nothing is read yet: a missing or damaged file raises `ModelError` when it is first needed."""
        return cls(folder)

    @staticmethod
    @cache
    def shipped() -> "Lexicon":
        """The lexicon of the shipped model."""
        return Lexicon(str(files("nomdisamb.models") / "lexicon"))

    def save(self, folder: Path | str) -> None:
        """Copy every file into `folder`."""
        contents = {}
        for name in FILES:
            with reading(self.folder / name):
                contents[name] = (self.folder / name).read_bytes()
        Path(folder).mkdir(parents=True, exist_ok=True)
        for name, content in contents.items():
            with atomic_file(Path(folder) / name) as file:
                file.write(content)

    @lazy_property
    def morphology(self) -> Morphology:
        return Morphology.load(self.folder)

    @lazy_property
    def wordnet(self) -> Taxonomy:
        """Each noun's classes are all that lie above any of its senses, less its own synsets."""
        return Taxonomy.load(self.folder / WORDNET)

    @lazy_property
    def roget(self) -> Taxonomy:
        """Each noun's classes are the numbered categories whose noun section lists it."""
        return Taxonomy.load(self.folder / ROGET)

    @lazy_property
    def _derivations(self) -> Derivations:
        return Derivations.load(self.folder / DERIVATIONS, self.morphology)

    @lazy_property
    def _adjectives(self) -> RelationalAdjectives:
        return RelationalAdjectives.load(self.folder / ADJECTIVES, self.morphology)

    @lazy_property
    def _noun_profiles(self) -> Profiles:
        return Profiles.load(self.folder / NOUN_PROFILES, (len(self.wordnet.words), len(NOUN_CATEGORIES)))

    @lazy_property
    def _verb_rows(self) -> dict[str, int]:
        return positions(self.morphology.verbs.frequency)

    @lazy_property
    def _verb_profiles(self) -> Profiles:
        return Profiles.load(self.folder / VERB_PROFILES, (len(self._verb_rows), len(VERB_FEATURES)))

    def derivation(self, head: str) -> Derivation | None:
        """The verb behind a head, singular or plural, or None if it has none.

        >>> lexicon = Lexicon.shipped()
        >>> lexicon.derivation("bloggers")[:2], lexicon.derivation("overexpression").verb, lexicon.derivation("soup")
        (('blog', 'agent'), 'overexpress', None)
        """
        return self._derivations.find(head)

    def other_verbs(self, noun: str) -> tuple[str, ...]:
        """A head's verbs besides that of its `derivation`. Few heads have any.

        >>> Lexicon.shipped().other_verbs("flights")
        ('flee',)
        """
        return self._derivations.other_verbs.get(self.morphology.noun(noun), ())

    def suffix(self, head: str) -> str:
        """The nominalizing suffix in one spelling, "zero" or "irregular"; "" if the head has no verb.

        >>> [Lexicon.shipped().suffix(head) for head in ("decisions", "inspector", "purchase", "loss")]
        ['-ion', '-er', 'zero', 'irregular']
        """
        derivation = self.derivation(head)
        return formation.suffix(self.morphology.noun(head), derivation) if derivation else ""

    def denotation(self, head: str) -> str:
        """Which of `DENOTATIONS` the head most often names; "" if it has no verb.

        >>> [Lexicon.shipped().denotation(head) for head in ("removal", "building", "printer", "employee")]
        ['act', 'result', 'agent', 'patient']
        """
        if not (derivation := self.derivation(head)):
            return ""
        noun = self.morphology.noun(head)
        shares = dict(zip(NOUN_CATEGORIES, self.noun_categories([noun])[0].tolist(), strict=True))
        return formation.denotation(noun, derivation, shares)

    def object_inside(self, noun: str) -> str:
        """The object of the verb, where it is the first part of the noun lemma itself; otherwise "".

        >>> [Lexicon.shipped().object_inside(noun) for noun in ("lawmaker", "peacekeeping", "maker")]
        ['law', 'peace', '']
        """
        return self._derivations.object_inside(noun)

    def simple_verb(self, verb: str) -> str:
        """The verb without its particle or prefix, to stand in for one too rare to have counts.

        It goes by spelling ("report" gives "port"), so it is no use for common verbs.

        >>> [Lexicon.shipped().simple_verb(verb) for verb in ("overexpress", "buy back", "sell")]
        ['express', 'buy', 'sell']
        """
        return self._derivations.simple_verb(verb)

    def noun_of_adjective(self, word: str) -> str | None:
        """The noun lemma that a relational adjective stands for, or None for any other word.

        A word that is also a common noun in ordinary use (chemical, official, criminal) stays a noun, and gives None.
        One that is a noun only rarely (spinal), or only for a people or its language (American), gives its noun.

        >>> [Lexicon.shipped().noun_of_adjective(word) for word in ("parental", "russian", "rapid", "chemical")]
        ['parent', 'russia', None, None]
        """
        return self._adjectives.noun(word)

    def adverb(self, adjective: str) -> str | None:
        """The adjective's adverb, if the dictionary has one."""
        return with_ly(adjective) if self.morphology.adjective(adjective) in self._adjectives.with_adverb else None

    def noun_categories(self, lemmas: Iterable[str]) -> Array:
        """For each noun, the share of its uses in each of `NOUN_CATEGORIES`; zeros if it is unknown.

        >>> NOUN_CATEGORIES[Lexicon.shipped().noun_categories(["teacher"]).argmax()]
        'person'
        """
        return self._noun_profiles.shares(self.wordnet.rows(lemmas))

    def noun_category(self, lemma: str) -> str:
        """The commonest of one noun's `NOUN_CATEGORIES`; "" if it is unknown."""
        row = self.wordnet.words.number(lemma)
        return NOUN_CATEGORIES[self._noun_profiles.table[row].argmax()] if row >= 0 else ""

    def verb_frames(self, verbs: Iterable[str]) -> Array:
        """For each verb, the share of its uses that have each of `VERB_FEATURES`.

        A verb that WordNet lacks has those of its `simple_verb`, or else zeros.

        >>> frames = Lexicon.shipped().verb_frames(["destroy", "arrive"])
        >>> frames[:, VERB_FEATURES.index("transitive")].round().tolist()
        [1.0, 0.0]
        """
        rows, verbs = self._verb_rows, list(verbs)
        stand_ins = {verb: self.simple_verb(verb) for verb in set(verbs) if verb not in rows}
        return self._verb_profiles.shares(find_rows(rows, map(stand_ins.get, verbs, verbs)))
