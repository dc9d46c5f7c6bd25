import math

import pytest

from nomdisamb.counts.relations import read_relation
from nomdisamb.errors import InputError
from nomdisamb.io.numbers import read_count, read_decimal
from nomdisamb.io.tables import Batch
from nomdisamb.labels import parse_label_map
from nomdisamb.nominals.labelled import read_labels


def labels(written, label_map=None):
    batch = Batch("a.tsv", {"label": 0}, range(2, len(written) + 2), [[cell] for cell in written])
    return read_labels(batch, parse_label_map(label_map))


def test_labels_in_their_usual_spellings():
    assert labels(["SUBJ", " Object ", "dobj", "", "other"]) == ["subject", "object", "object", "", "other"]
    assert labels(["arg0", "TIME", ""], "ARG0=subj,*=other") == ["subject", "other", ""]
    with pytest.raises(InputError, match=r"line 3.*'ARG0'.*--label-map"):
        labels(["subj", "ARG0"])
    with pytest.raises(InputError, match="THEIRS=subject"):
        parse_label_map("ARG0=agent")


def test_relations():
    assert read_relation("AMOD", ("adjective",), "") == "adjective"
    with pytest.raises(InputError, match="use one of object"):
        read_relation("nsubj", ("object",), "")


def test_decimals():
    assert [read_decimal(text, "") for text in ("1,5", " 1.5 ", "−,25", "1e3")] == [1.5, 1.5, -0.25, 1000]
    assert all(math.isnan(read_decimal(text, "")) for text in ("", "NA", "#N/A"))


@pytest.mark.parametrize("text", ["high", "1,234.5", "inf", "1e999", "1_0"])
def test_what_is_no_decimal(text):
    with pytest.raises(InputError, match="line 2"):
        read_decimal(text, "line 2")


def test_counts():
    assert {read_count(text, "", 10**6) for text in ("1234", "1,234", "1.234", "1\xa0234", "1234.0")} == {1234}


@pytest.mark.parametrize("text", ["12.000", "-1", "1.5", "", "2000000"])
def test_what_is_no_count(text):
    with pytest.raises(InputError, match="line 2"):
        read_count(text, "line 2", 10**6)
