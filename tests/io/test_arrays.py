import io
import zipfile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nomdisamb.errors import ModelError
from nomdisamb.io.arrays import load_arrays, load_header, pack_strings, save_arrays, unpack_strings

ARRAYS = {"counts": np.arange(6).reshape(2, 3).T, "words": pack_strings(["café", ""]), "none": np.zeros(0)}
EDITS = st.lists(st.tuples(st.integers(0, 2000), st.integers(0, 255)), min_size=1, max_size=3)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("arrays") / "a.npz"


def edited(content, edits):
    content = bytearray(content)
    for place, byte in edits:
        content[place % len(content)] = byte
    return content


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def store(path, member):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=6) as archive:
        archive.writestr("a.npy", bytes(member))


def test_arrays_come_back_and_equal_arrays_give_equal_bytes(path):
    save_arrays(path, ARRAYS)
    first, loaded = path.read_bytes(), load_arrays(path)
    np.testing.assert_equal(loaded, ARRAYS)
    assert unpack_strings(loaded["words"]) == ["café", ""]
    save_arrays(path, loaded)
    assert path.read_bytes() == first


MEMBERS = {
    "does not hold numbers": lambda: npy(np.array([{}], object)),
    "NaN": lambda: npy(np.array([np.nan])),
    "size is wrong": lambda: npy(np.zeros(1)).replace(b"(1,), }" + b" " * 11, b"(999999999999,), }"),
    "oversized": lambda: npy(np.zeros(65 << 20, np.uint8)),
}


@pytest.mark.parametrize("message", MEMBERS)
def test_unsafe_arrays_are_refused(path, message):
    store(path, MEMBERS[message]())
    with pytest.raises(ModelError, match=message):
        load_arrays(path)


def test_every_truncation_is_refused(path):
    save_arrays(path, ARRAYS)
    whole = path.read_bytes()
    for length in range(len(whole)):
        path.write_bytes(whole[:length])
        with pytest.raises(ModelError, match="damaged"):
            load_arrays(path)


@settings(max_examples=400)
@given(EDITS)
def test_a_damaged_archive_never_gives_other_numbers(path, edits):
    np.savez_compressed(path, **ARRAYS)
    path.write_bytes(edited(path.read_bytes(), edits))
    try:
        loaded = load_arrays(path)
    except ModelError as error:
        assert "\n" not in str(error)
    else:
        np.testing.assert_equal(loaded, {name: ARRAYS[name] for name in loaded})


@pytest.mark.filterwarnings("ignore")
@settings(max_examples=400)
@given(EDITS)
def test_a_damaged_array_header_gives_numbers_or_one_line(path, edits):
    store(path, edited(npy(np.ones(2)), edits))
    try:
        assert np.isfinite(load_arrays(path)["a"]).all()
    except ModelError as error:
        assert "\n" not in str(error)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"format_version": 2}', "upgrade"),
        ('{"format_version": true}', "not a version"),
        ("{}", "lacks 'format_version'"),
        ("[]", "not a JSON object"),
        pytest.param("[" * 100_000, "damaged", id="nested"),
    ],
)
def test_headers(tmp_path, text, message):
    (tmp_path / "model.json").write_text(text)
    with pytest.raises(ModelError, match=message):
        load_header(tmp_path, "model.json", "model", 1)
