"""A WordNet and a thesaurus of a few invented entries, in the real files' formats."""

from collections import defaultdict

import pytest

from nomdisamb.lexicon.build import build_lexicon

# Name: part of speech, lexicographer file, words, pointers (hypernym @, derivation +, pertainym \), definition.
SYNSETS = {
    "entity": ("n", 3, "entity", "", "what there is"),
    "act": ("n", 4, "act", "@entity", "what is done"),
    "person": ("n", 18, "person", "@entity", "a human"),
    "child": ("n", 18, "child", "@person", "a young person"),
    "parent": ("n", 18, "parent", "@person", "one with a child"),
    "teacher": ("n", 18, "teacher", "@person +teach", "one who gives lessons"),
    "removal": ("n", 4, "removal", "@act", "the act of removing"),
    "teaching": ("n", 4, "teaching", "@act +teach", "the giving of lessons"),
    "sale": ("n", 4, "sale", "@act", "an exchange for money"),
    "takeover": ("n", 4, "takeover", "@act", "a change of control"),
    "color": ("n", 7, "color colour", "@entity", "a hue"),
    "corner": ("n", 15, "corner", "@entity", "where walls meet"),
    "teach": ("v", 32, "teach", "+teacher", "give lessons"),
    "remove": ("v", 30, "remove", "", "take away"),
    "sell": ("v", 40, "sell", "", "give for money"),
    "corn": ("v", 34, "corn", "", "keep in salt"),
    "take_over": ("v", 41, "take_over", "", "gain control"),
    "parental": ("a", 1, "parental", "\\parent", "of a parent"),
}
PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
IRREGULAR = {"n": "children child\n", "v": "sold sell\ntaught teach\n"}
LINE = 200
ROGET = """
1. [Givers of lessons.] Teacher -- N. teacher, parents; magister [Lat.],
guide &c. 2.
V. instruct.

2a. Hue -- N. colour; teacher.
Adj. bright.
"""


def data_line(name, offsets):
    pos, file, words, pointers, gloss = SYNSETS[name]
    fields = [offsets[name], f"{file:02}", pos, f"{len(words.split()):02x}", *(f"{word} 0" for word in words.split())]
    fields.append(f"{len(pointers.split()):03}")
    for pointer in pointers.split():
        symbol, target = pointer[0], pointer[1:]
        fields += [symbol, offsets[target], SYNSETS[target][0], "0000" if symbol == "@" else "0101"]
    frames = " 01 + 08 00" if pos == "v" else ""
    return f"{' '.join(fields)}{frames} | {gloss}".ljust(LINE - 1) + "\n"


@pytest.fixture(scope="session")
def sources(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    names = defaultdict(list)
    for name, (pos, *_) in SYNSETS.items():
        names[pos].append(name)
    offsets = {name: f"{place * LINE:08}" for own in names.values() for place, name in enumerate(own)}
    for pos, part in PARTS.items():
        index = (f"{word} {pos} 1 0 1 0 {offsets[name]}\n" for name in names[pos] for word in SYNSETS[name][2].split())
        (folder / f"index.{part}").write_text("".join(sorted(index)))
        (folder / f"data.{part}").write_text("".join(data_line(name, offsets) for name in names[pos]), newline="")
        (folder / f"{part}.exc").write_text(IRREGULAR.get(pos, ""))
    (folder / "cntlist.rev").write_text("teach%2:32:00:: 1 12\n")
    (folder / "roget.txt").write_text(ROGET)
    return folder


@pytest.fixture(scope="session")
def tiny(sources, tmp_path_factory):
    usage = {"verb": {"blog": 50, "typo": 1}}
    return build_lexicon(sources, sources / "roget.txt", tmp_path_factory.mktemp("lexicon"), usage)
