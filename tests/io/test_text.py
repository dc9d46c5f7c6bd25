import bz2
import gzip
import lzma

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nomdisamb.errors import InputError, NomdisambWarning
from nomdisamb.io.text import find_files, open_text

pytestmark = pytest.mark.filterwarnings("ignore:.*was read as")
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
PACKERS = [(".gz", gzip.compress), (".xz", lzma.compress), (".bz2", bz2.compress)]
WORDS = ["car", "lover", "a", "café", "naïve", "“waste”", "Müller’s", "€", "—", "£5", "½", "É", "µ"]


@pytest.fixture(scope="module")
def decode(tmp_path_factory):
    folder = tmp_path_factory.mktemp("texts")

    def decode(content, name="text.txt", encoding=None):
        (folder / name).write_bytes(content)
        with open_text(folder / name, encoding) as stream:
            return stream.read()

    return decode


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(
    "text", ["", "car lover", "car\xa0lover\n", "café owner\r\n", "“waste” disposal\n", "Müller’s Straße — ½ × ± µ\n"]
)
def test_tiny_files_are_decoded(decode, text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    "text", ["ID3 activation\n", "MZ cell\n", "α-synuclein 日本 😀\n", "a +AGE- ~{b~}\n", "\x1b[0m a"]
)
def test_utf8_that_looks_like_something_else(decode, text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize("encoding", ENCODINGS)
@given(st.lists(st.tuples(st.sampled_from(WORDS), st.sampled_from(" \t\n\xa0")), min_size=1, max_size=12))
def test_text_is_right_or_refused(decode, encoding, words):
    text = "".join(word + space for word, space in words)
    try:
        assert decode(text.encode(encoding)) == text
    except InputError as error:
        assert "--encoding" in str(error)
        assert decode(text.encode(encoding), encoding=encoding) == text


@pytest.mark.parametrize("padding", range(3))
def test_a_character_may_straddle_the_end_of_the_sample(decode, padding):
    text = "a" * (padding + 1) + "—" * 1_500_000
    is_same = decode(text.encode()) == text
    assert is_same


def test_the_first_accent_may_come_late(decode):
    start = "car lover\n" * 450_000
    assert decode(f"{start}café".encode()).endswith("\ncafé")
    with pytest.raises(InputError, match=r"near .*caf.*--encoding"):
        decode(f"{start}café owner".encode("cp1252"))


@pytest.mark.parametrize(
    ("content", "encoding", "message"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", None, "not text"),
        ("car lover".encode("utf-16-le"), "utf-16", "--encoding"),
        (b"caf\xe9 owner", "utf-8", "not all utf-8"),
        (b"car lover", "klingon", "not an encoding"),
        (b"car lover", "base64", "not an encoding"),
    ],
)
def test_undecodable_files_are_refused(decode, content, encoding, message):
    with pytest.raises(InputError, match=message):
        decode(content, encoding=encoding)


@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf"])
def test_a_guessed_encoding_is_named(decode, start):
    with pytest.warns(NomdisambWarning, match="read as cp1252.*--encoding"):
        decode(start + "a café’s owner".encode() + b" isn\x92t")


def test_a_pattern_that_the_shell_left_is_expanded(tmp_path):
    for name in ("b.txt", "a.txt", "c.csv"):
        (tmp_path / name).touch()
    assert [file for file, _ in find_files([tmp_path / "*.txt"])] == [str(tmp_path / "a.txt"), str(tmp_path / "b.txt")]


def test_any_encoding_can_be_named(decode):
    assert decode("Łódź export".encode("cp1250"), encoding="cp1250") == "Łódź export"


@pytest.mark.parametrize(("suffix", "pack"), PACKERS)
def test_compressed_files(decode, suffix, pack):
    packed = pack("café owner\n".encode("utf-16"))
    assert decode(packed, f"a.txt{suffix}") == "café owner\n"
    for damaged in (packed[:-9], b"plain text, wrongly named"):
        with pytest.raises(InputError, match="cannot be unpacked"):
            decode(damaged, f"a.txt{suffix}")


def test_folders_give_each_visible_file_once(tmp_path):
    for name in ("b.txt", "sub/a.txt", ".hidden", ".git/config"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    found = list(find_files([tmp_path / "b.txt", tmp_path]))
    assert found == [(str(tmp_path / "b.txt"), True), (str(tmp_path / "sub/a.txt"), False)]
    with pytest.raises(InputError, match="no such file"):
        list(find_files([tmp_path / "missing"]))
