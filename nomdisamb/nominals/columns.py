"""The columns of a table of compounds."""

from nomdisamb.io.layouts import Layout

COMPOUNDS = Layout(
    names={
        "modifier": ("modifier", "modifiers", "modifiernoun", "mod", "w1", "word1", "noun1", "n1"),
        "head": ("head", "heads", "headnoun", "w2", "word2", "noun2", "n2"),
        "compound": ("compound", "compounds", "nouncompound", "compoundnoun", "phrase", "term", "nc"),
        "sentence": ("sentence", "sentences", "context", "sent"),
        "label": ("label", "labels", "gold", "goldlabel", "class", "relation"),
        # Our own output has a `verb` column, which must not override the lexicon unless the user names it.
        "verb": (),
    },
    needs=(("modifier", "head"), ("compound",)),
    bare="compound",
    pair=("modifier", "head"),
)
