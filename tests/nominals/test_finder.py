import pytest

from nomdisamb import Counts
from nomdisamb.corpus.parse import Parse
from nomdisamb.lexicon import Lexicon
from nomdisamb.nominals.finder import find_sites
from nomdisamb.nominals.hyphens import split_hyphenated
from nomdisamb.nominals.syntax import Syntax
from nomdisamb.nominals.vocabulary import Vocabulary


@pytest.fixture(scope="module")
def vocabulary():
    return Vocabulary(Lexicon.shipped(), Counts.load())


def parsed(sentence):
    """Tokens are word/tag/label/head, heads from 1 and 0 for the root; a last "/" means no space after."""
    rows = [token.split("/") for token in sentence.split()]
    words, tags, deps, heads = (list(column) for column in zip(*(row[:4] for row in rows), strict=True))
    heads = [int(head) - 1 if int(head) else token for token, head in enumerate(heads)]
    starts = [token == 0 for token in range(len(rows))]
    return Parse(words, tags, deps, [""] * len(rows), heads, [len(row) == 4 for row in rows], starts)


CASES = {
    "flat": ("city/NN/compound/3 sewage/NN/compound/3 removal/NN/ROOT/0", "sewage:removal"),
    "chained": ("city/NN/compound/2 sewage/NN/compound/3 removal/NN/ROOT/0", "sewage:removal"),
    "title": ("City/NNP/compound/2 Sewage/NNP/compound/3 Removal/NNP/ROOT/0", "Sewage:Removal"),
    "inner, flat": ("bank/NN/compound/3 lending/NN/compound/3 policies/NNS/ROOT/0", "bank:lending"),
    "inner, chained": ("bank/NN/compound/2 lending/VBG/compound/3 policies/NNS/root/0", "bank:lending"),
    "hyphen": ("Waste/NN/compound/3/ -/HYPH/punct/3/ disposal/NN/nsubj/4 costs/VBZ/ROOT/0", "Waste:disposal"),
    "hyphen in one token": ("Waste-disposal/NN/nsubj/2 costs/VBZ/root/0", "Waste:disposal"),
    "a dash": ("waste/NN/ROOT/0 -/:/punct/1 disposal/NN/appos/1", ""),
    "prefix": ("mayor/NN/compound/4 re/NN/compound/4/ -/HYPH/punct/4/ election/NN/ROOT/0", "mayor:re-election"),
    "particle": ("bank/NN/compound/4 take/NN/compound/4/ -/HYPH/punct/4/ over/NN/ROOT/0", "bank:take-over"),
    "symbol": ("IL/NN/compound/4/ -/HYPH/punct/1/ 2/CD/nummod/1 production/NN/root/0", "IL-2:production"),
    "letter": ("T/NN/compound/2 cell/NN/compound/3 activation/NN/ROOT/0", "T cell:activation"),
    "name": ("Supreme/NNP/compound/2 Court/NNP/compound/3 decision/NN/ROOT/0", "Supreme Court:decision"),
    "flat name": ("Ada/NNP/compound/3 Lovelace/NNP/flat/1 invention/NN/root/0", "Ada Lovelace:invention"),
    "a person": ("John/NNP/compound/2 Baker/NNP/ROOT/0", ""),
    "relational adjective": ("parental/JJ/amod/2 refusal/NN/ROOT/0", "parental:refusal"),
    "plain adjective": ("rapid/JJ/amod/2 refusal/NN/ROOT/0", ""),
    "adjective of the outer noun": ("parental/JJ/amod/3 lending/NN/compound/3 policies/NNS/ROOT/0", ""),
    "two objects": ("gave/VBD/ROOT/0 banks/NNS/dative/1 approval/NN/dobj/1", ""),
    "no verb": ("vegetable/NN/compound/2 soup/NN/ROOT/0", ""),
    "modifiers, spaCy": (
        "waste/NN/nmod/4 and/CC/cc/1 sewage/NN/conj/1 removal/NN/ROOT/0",
        "waste:removal,sewage:removal",
    ),
    "modifiers, UD": (
        "oil/NN/compound/6 ,/,/punct/3 gas/NN/conj/1 and/CC/cc/5 coal/NN/conj/1 production/NN/root/0",
        "oil:production,gas:production,coal:production",
    ),
    "heads": (
        "data/NN/compound/2 collection/NN/ROOT/0 and/CC/cc/2 analysis/NN/conj/2",
        "data:collection,data:analysis",
    ),
    "stranded modifier": (
        "oil/NN/ROOT/0 and/CC/cc/1 gas/NN/compound/4 production/NN/conj/1",
        "oil:production,gas:production",
    ),
    "a noun and a compound": ("rain/NN/ROOT/0 and/CC/cc/1 tax/NN/compound/4 evasion/NN/conj/1", "tax:evasion"),
    "symbol as a number": ("IL-2/CD/amod/2 production/NN/ROOT/0", "IL-2:production"),
    "participle": ("time/NN/npadvmod/3/ -/HYPH/punct/3/ consuming/VBG/amod/4 work/NN/ROOT/0", ""),
    "adjectival phrase": ("long/JJ/amod/3/ -/HYPH/punct/3/ term/NN/compound/4 growth/NN/ROOT/0", ""),
    "two compounds": (
        "tax/NN/compound/2 collection/NN/root/0 and/CC/cc/5 waste/NN/compound/5 disposal/NN/conj/2",
        "tax:collection,waste:disposal",
    ),
}


@pytest.mark.parametrize(("sentence", "expected"), CASES.values(), ids=CASES)
def test_pairs(vocabulary, sentence, expected):
    syntax = Syntax(split_hyphenated(parsed(sentence), vocabulary), vocabulary)
    sites = [site for own in find_sites(syntax).values() for site in own if site.is_plain]
    assert ",".join(f"{syntax.text(site.tokens)}:{syntax.text(site.head)}" for site in sites) == expected


PHRASES = {
    "spaCy": (
        "the/DT/det/2 city/NN/poss/4/ 's/POS/case/2 destruction/NN/ROOT/0 by/IN/prep/4 the/DT/det/7 enemy/NN/pobj/5",
        "possessive city, by enemy",
    ),
    "UD": (
        "the/DT/det/2 city/NN/nmod:poss/4/ 's/POS/case/2 destruction/NN/root/0 by/IN/case/6 enemy/NN/nmod/4",
        "possessive city, by enemy",
    ),
    "a second phrase hung on the first": (
        "removal/NN/ROOT/0 of/IN/prep/1 soup/NN/pobj/2 by/IN/prep/3 dogs/NNS/pobj/4",
        "of soup, by dogs",
    ),
    "an of-phrase inside": (
        "removal/NN/ROOT/0 of/IN/prep/1 the/DT/det/4 city/NN/pobj/2 of/IN/prep/4 Ur/NNP/pobj/5",
        "of city of Ur",
    ),
    "coordinated, UD": (
        "removal/NN/root/0 of/IN/case/3 soup/NN/nmod/1 and/CC/cc/6 old/JJ/amod/6 bread/NN/conj/3",
        "of soup, of old bread",
    ),
    "an earlier noun": ("FDA/NNP/compound/3 soup/NN/compound/3 approval/NN/ROOT/0", "compound FDA, compound soup"),
}


@pytest.mark.parametrize(("sentence", "expected"), PHRASES.values(), ids=PHRASES)
def test_every_construction_is_offered(vocabulary, sentence, expected):
    syntax = Syntax(parsed(sentence), vocabulary)
    sites = [site for own in find_sites(syntax).values() for site in own]
    assert ", ".join(f"{site.construction} {syntax.text(site.tokens)}" for site in sites) == expected
