import pickle

from hypothesis import given
from hypothesis import strategies as st

from nomdisamb.io.arrays import pack_strings
from nomdisamb.io.word_index import WordIndex, index_arrays


@given(st.lists(st.text("aé \n\ud83d", max_size=4), unique=True), st.lists(st.text("aéz", max_size=3)))
def test_it_is_the_list_and_finds_what_a_dictionary_does(words, others):
    index, numbers = pickle.loads(pickle.dumps(WordIndex.of(words))), {word: n for n, word in enumerate(words)}
    asked = [*words, *others, *words]
    assert index.numbers(asked).tolist() == [numbers.get(word, -1) for word in asked]
    assert index.numbers(asked * 101).tolist() == [numbers.get(word, -1) for word in asked] * 101
    assert (list(index), len(index), index[::-2]) == (words, len(words), words[::-2])
    assert [word in index for word in others] == [word in numbers for word in others]


def test_stored_words_are_indexed_as_they_are():
    words = [f"é{number}" for number in range(60_000)]
    assert WordIndex(index_arrays(pack_strings(words))).numbers(words).tolist() == list(range(len(words)))
