"""Runs the networks of spaCy's small pipeline on whole arrays, for the same parses in less time.

spaCy embeds every token anew and scores the parser's states one at a time. Here each word type is
embedded once and all states take each step together. The tokenizer, weights and transitions stay spaCy's.

This reaches into spaCy's layers, so pyproject.toml caps its version, and `for_pipeline` tries them before use.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from nomdisamb.io.arrays import Array

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_EXPECTED_SETTINGS = {
    "tok2vec.model.embed.@architectures": "spacy.MultiHashEmbed.v2",
    "tok2vec.model.embed.attrs": ["NORM", "PREFIX", "SUFFIX", "SHAPE", "SPACY", "IS_SPACE"],
    "tok2vec.model.embed.include_static_vectors": False,
    "tok2vec.model.encode.@architectures": "spacy.MaxoutWindowEncoder.v2",
    "tok2vec.model.encode.window_size": 1,
    "tagger.model.@architectures": "spacy.Tagger.v2",
    "tagger.model.tok2vec.@architectures": "spacy.Tok2VecListener.v1",
    "parser.model.@architectures": "spacy.TransitionBasedParser.v2",
    "parser.model.tok2vec.@architectures": "spacy.Tok2VecListener.v1",
    "parser.model.maxout_pieces": 2,
    "parser.model.use_upper": True,
}
_TRIAL = "The clerk who signed the form that auditors rejected resigned. Farmers grow rice, don't they?"
_TOKENS_IN_CPU_CACHE = 512
_MAX_REMEMBERED_TYPES = 200_000


def _has_expected_settings(nlp: "Language") -> bool:
    if nlp.pipe_names != ["tok2vec", "tagger", "parser"]:
        return False
    for path, expected in _EXPECTED_SETTINGS.items():
        setting: Any = nlp.config["components"]
        for key in path.split("."):
            setting = setting.get(key, {})
        if setting != expected:
            return False
    return True


def _parameters(model: Any, layer_name: str, *names: str) -> list[list[Array]]:
    layers = [layer for layer in model.walk(order="dfs_pre") if layer.name == layer_name]
    return [[layer.get_param(name) for name in names] for layer in layers]


class BatchedParser:
    def __init__(self, nlp: "Language") -> None:
        pipes: dict[str, Any] = dict(nlp.pipeline)
        tok2vec, tagger, self._parser = pipes["tok2vec"], pipes["tagger"], pipes["parser"]
        self._vocab = nlp.vocab

        self._embed = tok2vec.model.get_ref("embed")
        self._width = tok2vec.model.get_dim("nO")
        self._row_of_type: dict[tuple[int, ...], int] = {}
        self._embeddings = np.empty((0, self._width), np.float32)
        encoder = tok2vec.model.get_ref("encode")
        self._layers = [
            (np.concatenate(weights.transpose(1, 0, 2)), bias.T.reshape(-1, 1), gain[:, None], shift[:, None])
            for (weights, bias), (gain, shift) in zip(
                _parameters(encoder, "maxout", "W", "b"), _parameters(encoder, "layernorm", "G", "b"), strict=True
            )
        ]

        self._tags = np.array(tagger.labels, object)
        [self._tag_layer] = _parameters(tagger.model, "softmax", "W", "b")

        token_layer, state_layer, move_layer = self._parser.model.layers
        [self._token_layer] = _parameters(token_layer, "linear", "W", "b")
        [self._move_layer] = _parameters(move_layer, "linear", "W", "b")
        # A last input, 1 only for an absent token, brings in the padding that was learned for its slot.
        slots = np.concatenate([state_layer.get_param("W"), state_layer.get_param("pad")[0, ..., None]], axis=3)
        self._state_weights = np.ascontiguousarray(slots.transpose(0, 3, 2, 1)).reshape(-1, slots[0, ..., 0].size)
        self._state_bias = state_layer.get_param("b").T.ravel()
        self._unseen_moves = sorted(self._parser.model.attrs["unseen_classes"])
        self._context_tokens = self._parser.model.predict([nlp.make_doc("word")]).get_token_ids

    def parse(self, docs: Sequence["Doc"]) -> list[list[str]]:
        """Set the dependencies of `docs`, and return their tags."""
        lengths = np.array([len(doc) for doc in docs])
        vectors = self._encode(self._embed_tokens(docs), lengths)
        self._attach(docs, vectors)
        weights, bias = self._tag_layer
        tags = self._tags[(vectors @ weights.T + bias).argmax(axis=1)]
        return [part.tolist() for part in np.split(tags, lengths.cumsum()[:-1])]

    def _embed_tokens(self, docs: Sequence["Doc"]) -> Array:
        from spacy.tokens import Doc

        rows = self._row_of_type
        if len(rows) > _MAX_REMEMBERED_TYPES:
            rows.clear()
        known = len(rows)
        types = np.concatenate([doc.to_array(["ORTH", "NORM", "SPACY"]) for doc in docs])
        keys = list(zip(*types.T.tolist(), strict=True))
        if unseen := [key for key in dict.fromkeys(keys) if key not in rows]:
            new, total = np.array(unseen, types.dtype), known + len(unseen)
            doc: Any = Doc(self._vocab, [self._vocab.strings[key] for key in new[:, 0].tolist()], new[:, 2].tolist())
            doc.from_array(["NORM"], new[:, 1:2].copy())
            if total > len(self._embeddings):
                self._embeddings = np.resize(self._embeddings, (2 * total, self._width))
            self._embeddings[known:total] = self._embed.predict([doc])[0]
            # Last, so that an interruption leaves no word with a row that is not filled.
            rows.update(zip(unseen, range(known, total), strict=True))
        embedded: Array = self._embeddings[[rows[key] for key in keys]]
        return embedded

    def _encode(self, embedded: Array, lengths: Array) -> Array:
        reach = len(self._layers)
        places = np.arange(len(embedded)) + reach * np.repeat(np.arange(1, len(lengths) + 1), lengths)
        padded = np.zeros((places[-1] + 1 + reach, self._width), np.float32)
        padded[places] = embedded
        encoded = np.empty_like(padded)
        for start in range(0, len(padded) - 2 * reach, _TOKENS_IN_CPU_CACHE):
            columns = np.ascontiguousarray(padded[start : start + _TOKENS_IN_CPU_CACHE + 2 * reach].T)
            for weights, bias, gain, shift in self._layers:
                pieces = weights @ np.vstack([columns[:, :-2], columns[:, 1:-1], columns[:, 2:]])
                pieces += bias
                output = pieces.reshape(-1, self._width, pieces.shape[1]).max(axis=0)
                output -= output.mean(axis=0)
                output /= np.sqrt(np.einsum("ij,ij->j", output, output) / self._width + 1e-8)
                output *= gain
                output += shift
                output += columns[:, 1:-1]
                columns = output
            encoded[start + reach : start + reach + columns.shape[1]] = columns.T
        tokens: Array = encoded[places]
        return tokens

    def _attach(self, docs: Sequence["Doc"], vectors: Array) -> None:
        weights, bias = self._token_layer
        tokens = np.zeros((len(vectors) + 1, len(bias) + 1), np.float32)
        tokens[:-1, :-1], tokens[-1, -1] = vectors @ weights.T + bias, 1
        weights, bias = self._move_layer
        states = self._parser.moves.init_batch(docs)
        unfinished = [state for state in states if not state.is_final()]
        while unfinished:
            context = tokens.take(self._context_tokens(unfinished), axis=0).reshape(len(unfinished), -1)
            pieces = (context @ self._state_weights + self._state_bias).reshape(len(unfinished), 2, -1)
            scores = np.maximum(pieces[:, 0], pieces[:, 1]) @ weights.T + bias
            if self._unseen_moves:
                scores[:, self._unseen_moves] = scores.min()
            unfinished = self._parser.transition_states(unfinished, scores)
        self._parser.set_annotations(docs, states)


def for_pipeline(nlp: "Language") -> BatchedParser | None:
    """None unless it parses a trial text as the pipeline itself does."""
    if not _has_expected_settings(nlp):
        return None
    ours, stock = nlp.make_doc(_TRIAL), nlp(_TRIAL)
    try:
        parser = BatchedParser(nlp)
        [tags] = parser.parse([ours])
    except (AttributeError, LookupError, TypeError, ValueError):
        return None
    has_same_tree = np.array_equal(ours.to_array(["HEAD", "DEP"]), stock.to_array(["HEAD", "DEP"]))
    return parser if has_same_tree and tags == [token.tag_ for token in stock] else None
