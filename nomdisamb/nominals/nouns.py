"""Whether a noun is a name, and what sort of thing it stands for."""

from functools import lru_cache

from nomdisamb.counts.counts import Counts
from nomdisamb.lexicon import NOUN_CATEGORIES, Lexicon
from nomdisamb.lexicon.normalise import normalise

# Shares of a noun's uses that have a capital.
_AMBIGUOUS_SHARE, _NAME_SHARE, _ALWAYS = 0.4, 0.7, 0.97
_CATEGORY_SHARE = 0.3
ENOUGH_USES = 5
MASS_NOUNS = frozenset(
    {"data", "news", "equipment", "software", "hardware", "furniture", "money", "information", "land", "food"}
    | {"blood", "time", "traffic", "society", "labor", "labour", "tax", "crime", "sound", "power", "space", "business"}
)


class NounClasses:
    def __init__(self, lexicon: Lexicon, counts: Counts) -> None:
        self._lexicon, self._uses = lexicon, counts.uses
        self._categories = lru_cache(1)(self._category_shares)

    def _category_shares(self, lemma: str) -> dict[str, float]:
        return dict(zip(NOUN_CATEGORIES, self._lexicon.noun_categories([lemma])[0].tolist(), strict=True))

    def is_among(self, lemma: str, categories: tuple[str, ...]) -> bool:
        return sum(map(self._categories(lemma).__getitem__, categories)) >= _CATEGORY_SHARE

    def is_name(self, word: str) -> bool:
        is_ordinary_case = word.islower() or word.istitle() or (word.isupper() and len(word) > 2)
        if not is_ordinary_case or (len(word) == 1 and word.isupper()) or any(map(str.isdigit, word)):
            return True
        morphology = self._lexicon.morphology
        lemma = morphology.noun(normalise(word))
        capitalised = self._uses(lemma, "capitalised")
        if (seen := capitalised + self._uses(lemma, "lowercase")) >= ENOUGH_USES:
            # Titles and institutions (president, government) are common nouns to one who writes them small.
            share = capitalised / seen
            if word.islower() or not _AMBIGUOUS_SHARE < share <= _NAME_SHARE:
                return share > (_ALWAYS if word.islower() else _NAME_SHARE)
            # A fruit or an animal is seldom in a title, so its frequent capitals are a firm's (Apple).
            return self.is_among(lemma, ("food", "plant", "animal")) and lemma not in MASS_NOUNS
        return not (word.islower() or morphology.is_noun(lemma) or morphology.is_adjective(lemma))
