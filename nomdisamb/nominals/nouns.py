"""Whether a noun is a name."""

from nomdisamb.counts.counts import Counts
from nomdisamb.lexicon import NOUN_CATEGORIES, Lexicon
from nomdisamb.lexicon.normalise import normalise

# Shares of a noun's uses that have a capital.
_AMBIGUOUS_SHARE, _NAME_SHARE, _ALWAYS = 0.4, 0.7, 0.97
_CATEGORY_SHARE = 0.3
ENOUGH_USES = 5
_FIRM_NAMING = [NOUN_CATEGORIES.index(name) for name in ("food", "plant", "animal")]


class NounClasses:
    def __init__(self, lexicon: Lexicon, counts: Counts) -> None:
        self._lexicon, self._uses = lexicon, counts.uses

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
            share = self._lexicon.noun_categories([lemma])[0, _FIRM_NAMING].sum()
            return lemma != "food" and bool(share >= _CATEGORY_SHARE)
        return not (word.islower() or morphology.is_noun(lemma) or morphology.is_adjective(lemma))
