"""Each sentence is written twice, with spaCy's labels and in Universal Dependencies, as word/tag/head/label."""

import pytest

from nomdisamb.corpus.parse import Parse
from nomdisamb.counts.extraction import count_parse
from nomdisamb.lexicon import Lexicon

CASES = {
    "passive": (
        "The/DT/2/det bridge/NN/4/nsubjpass was/VBD/4/auxpass inspected/VBN/0/ROOT by/IN/4/agent engineers/NNS/5/pobj",
        "The/DT/2/det bridge/NN/4/nsubj:pass was/VBD/4/aux:pass inspected/VBN/0/root by/IN/6/case "
        "engineers/NNS/4/obl:agent",
        "inspect object bridge, inspect subject-transitive engineer",
    ),
    "by a time": (
        "bridges/NNS/3/nsubjpass were/VBD/3/auxpass inspected/VBN/0/ROOT by/IN/3/agent noon/NN/4/pobj",
        "bridges/NNS/3/nsubj:pass were/VBD/3/aux:pass inspected/VBN/0/root by/IN/5/case noon/NN/3/obl",
        "inspect object bridge, inspect verb-by noon",
    ),
    "coordination": (
        "Farmers/NNS/4/nsubj and/CC/1/cc traders/NNS/1/conj grow/VBP/0/ROOT rice/NN/4/dobj and/CC/4/cc "
        "sell/VBP/4/conj wheat/NN/7/dobj",
        "Farmers/NNS/4/nsubj and/CC/3/cc traders/NNS/1/conj grow/VBP/0/root rice/NN/4/obj and/CC/7/cc "
        "sell/VBP/4/conj wheat/NN/7/obj",
        "grow subject-transitive farmer, grow subject-transitive trader, sell subject-transitive farmer, "
        "sell subject-transitive trader, grow object rice, sell object wheat",
    ),
    "shared object": (
        "Banks/NNS/2/nsubj buy/VBP/0/ROOT and/CC/2/cc sell/VBP/2/conj shares/NNS/4/dobj",
        "Banks/NNS/2/nsubj buy/VBP/0/root and/CC/4/cc sell/VBP/2/conj shares/NNS/2/obj",
        "buy subject-transitive bank, sell subject-transitive bank, buy object share, sell object share",
    ),
    "relative clauses": (
        "clerk/NN/8/nsubj who/WP/3/nsubj signed/VBD/1/relcl forms/NNS/3/dobj that/WDT/7/dobj auditors/NNS/7/nsubj "
        "rejected/VBD/4/relcl resigned/VBD/0/ROOT",
        "clerk/NN/8/nsubj who/WP/3/nsubj signed/VBD/1/acl:relcl forms/NNS/3/obj that/WDT/7/obj auditors/NNS/7/nsubj "
        "rejected/VBD/4/acl:relcl resigned/VBD/0/root",
        "sign subject-transitive clerk, sign object form, reject subject-transitive auditor, reject object form, "
        "resign subject-intransitive clerk",
    ),
    "particle": (
        "bank/NN/2/nsubj took/VBD/0/ROOT the/DT/4/det firm/NN/2/dobj over/RP/2/prt",
        "bank/NN/2/nsubj took/VBD/0/root the/DT/4/det firm/NN/2/obj over/RP/2/compound:prt",
        "take_over subject-transitive bank, take_over object firm",
    ),
    "no object": (
        "guests/NNS/2/nsubj arrived/VBD/0/ROOT at/IN/2/prep the/DT/5/det hotel/NN/3/pobj",
        "guests/NNS/2/nsubj arrived/VBD/0/root at/IN/5/case the/DT/5/det hotel/NN/2/obl",
        "arrive subject-intransitive guest, arrive verb-at hotel",
    ),
    "flat compound": (
        "city/NN/3/compound sewage/NN/3/compound removal/NN/4/nsubj failed/VBD/0/ROOT",
        "city/NN/3/compound sewage/NN/3/compound removal/NN/4/nsubj failed/VBD/0/root",
        "removal compound sewage, sewage compound city, fail subject-intransitive removal",
    ),
    "chained compound": (
        "city/NN/2/compound sewage/NN/3/compound removal/NN/4/nsubj failed/VBD/0/ROOT",
        "city/NN/2/compound sewage/NN/3/compound removal/NN/4/nsubj failed/VBD/0/root",
        "removal compound sewage, sewage compound city, fail subject-intransitive removal",
    ),
    "hyphen": (
        "Waste/NN/3/compound -/HYPH/3/punct disposal/NN/4/nsubj costs/VBZ/0/ROOT money/NN/4/dobj",
        "Waste/NN/3/compound -/NN/3/compound disposal/NN/4/nsubj costs/VBZ/0/root money/NN/4/obj",
        "disposal compound waste, cost subject-transitive disposal, cost object money",
    ),
    "prefix": (
        "Voters/NNS/4/nsubj re/VBD/4/dep -/VBD/4/dep elected/VBD/0/ROOT mayors/NNS/4/dobj",
        "Voters/NNS/2/nsubj re/VBD/0/root -/HYPH/2/punct elected/VBD/2/dep mayors/NNS/2/obj",
        "reelect subject-transitive voter, reelect object mayor",
    ),
    "case and spelling": (
        "DATA/NNP/2/compound COLLECTIONS/NNPS/0/ROOT of/IN/2/prep Organised/VBN/5/amod Organisations/NNPS/3/pobj",
        "data/NNS/2/compound collection/NN/0/root of/IN/5/case organized/VBN/5/amod organization/NN/2/nmod",
        "collection compound data, collection noun-of organization, organized adjective organization",
    ),
    "possessive": (
        "army/NN/4/poss 's/POS/1/case bigger/JJR/4/amod attack/NN/0/ROOT",
        "army/NN/4/nmod:poss 's/POS/1/case bigger/JJR/4/amod attack/NN/0/root",
        "attack noun-possessive army, big adjective attack",
    ),
    "bare nmod": (
        "Waste/NN/2/compound collection/NN/0/ROOT",
        "Waste/NN/2/nmod collection/NN/0/root",
        "collection compound waste",
    ),
    "outer subject": (
        "problem/NN/2/nsubj is/VBZ/0/ROOT that/IN/5/mark prices/NNS/5/nsubj rose/VBD/2/ccomp",
        "problem/NN/5/nsubj:outer is/VBZ/5/cop that/IN/5/mark prices/NNS/5/nsubj rose/VBD/0/root",
        "rise subject-intransitive price",
    ),
    "one object and two": (
        "teach/VB/0/ROOT pupils/NNS/1/dobj and/CC/1/cc give/VB/1/conj parents/NNS/4/dative books/NNS/4/dobj",
        "teach/VB/0/root pupils/NNS/1/iobj and/CC/4/cc give/VB/1/conj parents/NNS/4/iobj books/NNS/4/obj",
        "teach object pupil, give object book",
    ),
    "name": (
        "young/JJ/4/amod Mary/NNP/3/compound Ann/NNP/4/compound Smith/NNP/5/nsubj resigned/VBD/0/ROOT",
        "young/JJ/2/amod Mary/NNP/5/nsubj Ann/NNP/2/flat Smith/NNP/2/flat:name resigned/VBD/0/root",
        "resign subject-intransitive smith, young adjective smith, smith compound ann, ann compound mary",
    ),
    "copula and pronoun": (
        "It/PRP/2/nsubj is/VBZ/0/ROOT rain/NN/2/attr",
        "It/PRP/3/nsubj is/VBZ/3/cop rain/NN/0/root",
        "",
    ),
}


def counted(written):
    words, tags, heads, deps = map(list, zip(*(token.split("/") for token in written.split()), strict=True))
    size = len(words)
    heads = [int(head) - 1 if head != "0" else token for token, head in enumerate(heads)]
    spaces = ["-" not in words[token : token + 2] for token in range(size)]
    parse = Parse(words, tags, deps, [""] * size, heads, spaces, [token == 0 for token in range(size)])
    return count_parse(parse, Lexicon.shipped().morphology)


@pytest.mark.parametrize("scheme", [0, 1], ids=["spacy", "ud"])
@pytest.mark.parametrize("case", CASES)
def test_all_the_tuples_of_a_sentence(case, scheme):
    rows = [row for row in counted(CASES[case][scheme]).tuples() if row[1] != "subject"]
    expected = [(*(word.replace("_", " ") for word in row.split()), 1) for row in CASES[case][2].split(",") if row]
    assert sorted(rows) == sorted(expected)


def test_capitals_count_only_inside_a_sentence():
    counts = counted("Apples/NNS/2/nsubj beat/VBP/0/ROOT Apple/NNP/2/dobj and/CC/3/cc apples/NNS/3/conj")
    apple = counts.words.index("apple")
    assert [counts.usage(kind)[apple] for kind in ("noun", "plural", "capitalised", "lowercase")] == [3, 2, 1, 1]
