"""Penn Treebank tags for tokens that have only universal tags and features."""

# The Penn Treebank's tags, with the additions of OntoNotes and the English Web Treebank.
_TAGS = """
    CC CD DT EX FW IN JJ JJR JJS LS MD NN NNP NNPS NNS PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH VB VBD VBG VBN VBP VBZ
    WDT WP WP$ WRB . , : `` '' $ # ( ) -LRB- -RRB- ADD AFX GW HYPH NFP XX _SP
"""
PENN_TAGS = frozenset(_TAGS.split())

_PLAIN = {
    **{"ADP": "IN", "SCONJ": "IN", "CCONJ": "CC", "CONJ": "CC", "INTJ": "UH", "NUM": "CD", "SYM": "SYM"},
    **{"ADV": "RB", "DET": "DT", "PRON": "PRP", "PART": "RB", "PUNCT": ",", "SPACE": "_SP", "X": "XX"},
}
UNIVERSAL_TAGS = frozenset({*_PLAIN, "NOUN", "PROPN", "VERB", "AUX", "ADJ"})
_QUESTION_TAGS = {"ADV": "WRB", "DET": "WDT", "PRON": "WP"}
_QUESTION_WORDS = frozenset({"who", "whom", "whose", "which", "what", "where", "when", "why", "how", "whereby"})
_MODALS = frozenset({"can", "ca", "could", "may", "might", "must", "shall", "should", "will", "wo", "would", "'ll"})
_PUNCTUATION = {"-": "HYPH", ".": ".", "!": ".", "?": ".", ":": ":", ";": ":", "“": "``", "‘": "``", "”": "''"}
_PARTICLES = {"to": "TO", "'s": "POS", "’s": "POS", "'": "POS", "’": "POS"}


def _verb_tag(word: str, lemma: str, features: dict[str, str], dep: str) -> str:
    form, tense = features.get("VerbForm"), features.get("Tense")
    if form == "Inf" or features.get("Mood") == "Imp":
        return "VB"
    if form in ("Part", "Ger"):
        return "VBG" if form == "Ger" or tense == "Pres" or word.endswith("ing") else "VBN"
    if tense == "Past":
        return "VBD"
    if word == lemma:
        return "VBP" if tense else "VB"
    if word.endswith("s"):
        return "VBZ"
    if tense:
        return "VBP"
    if word.endswith("ing"):
        return "VBG"
    if dep in ("acl", "amod"):
        return "VBN"
    return "VBD" if lemma or word.endswith("ed") else "VB"


def penn_tag(word: str, lemma: str, universal: str, feats: str, dep: str) -> str:
    """Where the features say nothing, the word's ending decides.

    >>> penn_tag("sold", "sell", "VERB", "Tense=Past|VerbForm=Part", "root")
    'VBN'
    """
    word, lemma = word.lower(), lemma.lower()
    features = dict(feature.partition("=")[::2] for feature in feats.split("|"))
    if universal in ("NOUN", "PROPN"):
        number = features.get("Number") or ("Plur" if lemma and lemma != word and word.endswith("s") else "Sing")
        return ("NN" if universal == "NOUN" else "NNP") + ("" if number == "Sing" else "S")
    if universal in ("VERB", "AUX"):
        return "MD" if universal == "AUX" and word in _MODALS else _verb_tag(word, lemma, features, dep)
    if universal == "ADJ":
        ending = "" if lemma in ("", word) else "Sup" if word.endswith("st") else "Cmp" if word.endswith("er") else ""
        return {"Cmp": "JJR", "Sup": "JJS"}.get(features.get("Degree", ending), "JJ")
    if universal in _QUESTION_TAGS and (word in _QUESTION_WORDS or features.get("PronType") in ("Rel", "Int")):
        return _QUESTION_TAGS[universal]
    if dep in ("compound:prt", "prt"):
        return "RP"
    special = _PUNCTUATION if universal == "PUNCT" else _PARTICLES if universal == "PART" else {}
    return special.get(word) or _PLAIN.get(universal, "XX")
