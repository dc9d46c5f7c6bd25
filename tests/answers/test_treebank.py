import pytest

UNIVERSAL = """\
1 Rome Rome PROPN NNP _ 3 nmod:poss _ SpaceAfter=No
2 's 's PART POS _ 1 case _ _
3 destruction destruction NOUN NN _ 10 nsubj _ _
4 of of ADP IN _ 7 case _ _
5 the the DET DT _ 7 det _ _
6 old old ADJ JJ _ 7 amod _ _
7 city city NOUN NN _ 3 nmod _ _
8 of of ADP IN _ 9 case _ _
9 Carthage Carthage PROPN NNP _ 7 nmod _ _
10 ended end VERB VBD _ 0 root _ _
"""
SPACY = """\
1 Rome Rome PROPN NNP _ 3 poss _ SpaceAfter=No
2 's 's PART POS _ 1 case _ _
3 destruction destruction NOUN NN _ 10 nsubj _ _
4 of of ADP IN _ 3 prep _ _
5 the the DET DT _ 7 det _ _
6 old old ADJ JJ _ 7 amod _ _
7 city city NOUN NN _ 4 pobj _ _
8 of of ADP IN _ 7 prep _ _
9 Carthage Carthage PROPN NNP _ 8 pobj _ _
10 ended end VERB VBD _ 0 ROOT _ _
"""
COORDINATED = """\
1 Collection collection NOUN NN _ 6 nsubj _ _
2 and and CCONJ CC _ 3 cc _ _
3 analysis analysis NOUN NN _ 1 conj _ _
4 of of ADP IN _ 5 case _ _
5 data data NOUN NNS _ 1 nmod _ _
6 ended end VERB VBD _ 0 root _ _
"""


def written(run, command, given):
    finished = run(*command, "-", "--format", "conllu", stdin=given.replace(" ", "\t"))
    assert finished.code == 0, finished.err
    return finished.out


def keys(conllu):
    rows = [line.split("\t") for line in conllu.splitlines()]
    misc = {row[1]: dict(item.split("=") for item in row[9].split("|")) for row in rows if "Nom" in row[9]}
    return {word: (own["NomRel"], own["NomHead"], own["NomVerb"]) for word, own in misc.items()}


@pytest.mark.parametrize("command", [["clauses"], ["annotate", "--arguments"]])
@pytest.mark.parametrize("given", [UNIVERSAL, SPACY])
def test_keys_go_on_each_arguments_own_head_word(run, command, given):
    once = written(run, command, given)
    assert keys(once) == {"Rome": ("subject", "3", "destroy"), "city": ("object", "3", "destroy")}
    assert written(run, command, once) == once
    assert written(run, ["annotate"], once) == given.replace(" ", "\t")


def test_an_argument_of_two_heads_has_a_value_for_each(run):
    assert keys(written(run, ["clauses"], COORDINATED)) == {"data": ("object,object", "1,3", "collect,analyze")}
