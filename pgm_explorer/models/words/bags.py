"""Splitting texts into words, and counting them into a vocabulary and a sparse matrix."""

import re
import unicodedata
from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, count

import numpy as np

from pgm_explorer.base.arrays import Integers
from pgm_explorer.base.formatting import listed
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.models.words.multinomial import Counts

# Python's \w leaves out combining marks, which would cut most Hindi or Thai words into single
# letters. On text without such marks this is scikit-learn's pattern.
_MARKS = "".join(
    c
    for c in map(chr, [*range(0x300, 0x1B00), 0x3099, 0x309A])
    if unicodedata.category(c)[0] == "M"
)
_WORD = re.compile(rf"\w[\w{_MARKS}]+")
_ASCII_WORD = re.compile(r"\w\w+", re.ASCII)  # equivalent on ASCII text, and faster

_LETTER = re.compile(rf"(?<![\w'’{_MARKS}])[^\W\d_](?![\w'’{_MARKS}])")
# A run of Chinese, Japanese, Thai, Lao, Burmese or Khmer that is too long to be one word.
_CLAUSE = re.compile(
    r"[\u3040-\u30ff\u3400-\u9fff]{5,}|[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]{14,}"
)


def words_of(text: str) -> list[str]:
    """Return the lower-cased runs of two or more word characters, with accents composed."""
    if text.isascii():
        return _ASCII_WORD.findall(text.lower())
    return _WORD.findall(unicodedata.normalize("NFC", text.lower()))


def word_spans(text: str) -> Iterator[tuple[int, int, str]]:
    """Yield the start, stop and word for each word that `words_of` finds in the text."""
    lowered = text.lower()
    origins: Sequence[int] = range(len(text))
    if len(lowered) != len(text):  # İ becomes two characters
        origins = [index for index, character in enumerate(text) for _ in character.lower()]
    for match in _WORD.finditer(lowered):
        if len(word := unicodedata.normalize("NFC", match[0])) > 1:
            yield origins[match.start()], origins[match.end() - 1] + 1, word


def splitting_notes(texts: Sequence[str]) -> list[str]:
    """Return warnings if splitting these texts into words loses much of their content."""
    sample = [unicodedata.normalize("NFC", text[:2000]) for text in texts[:: len(texts) // 500 + 1]]
    words = [word for text in sample for word in words_of(text)]
    notes = []
    clauses = sum(len(run) for word in words for run in _CLAUSE.findall(word))
    if clauses > 0.3 * sum(map(len, words)):
        notes.append(
            "This text has no spaces between its words, so a whole clause counts as one word. "
            "Put spaces in with a word segmenter first."
        )
    letters = [_LETTER.findall(text) for text in sample]
    emptied = any(
        text_letters and not words_of(text)
        for text_letters, text in zip(letters, sample, strict=True)
    )
    if emptied or sum(map(len, letters)) > 0.15 * len(words):
        examples = list(
            dict.fromkeys(letter.lower() for text_letters in letters for letter in text_letters)
        )
        notes.append(f"Words of one letter are ignored: {listed(examples, 5)}.")
    return notes


@dataclass(frozen=True, eq=False)
class Bags:
    """Texts with their vocabulary and word counts."""

    texts: Sequence[str]
    vocabulary: list[str]  # sorted; every word occurs in some text
    counts: Counts  # sparse (texts, vocabulary)

    def column(self, word: str) -> int | None:
        """Return the word's column in `counts`, or None if it is not in the vocabulary."""
        index = bisect_left(self.vocabulary, word)
        return index if self.vocabulary[index : index + 1] == [word] else None

    def counts_of(self, texts: Sequence[str]) -> Counts:
        """Count other texts in this vocabulary, ignoring the words that it lacks."""
        other = count_words(texts)
        columns = [self.column(word) for word in other.vocabulary]
        shared = np.flatnonzero([column is not None for column in columns])
        targets = np.array([column for column in columns if column is not None], np.int32)
        return _move_columns(other.counts[:, shared], targets, len(self.vocabulary))

    def without(self, words: Iterable[str]) -> "Bags":
        kept = np.ones(len(self.vocabulary), bool)
        kept[[j for j in map(self.column, words) if j is not None]] = False
        vocabulary = list(compress(self.vocabulary, kept.tolist()))
        return Bags(self.texts, vocabulary, self.counts[:, np.flatnonzero(kept)])


def count_words(
    texts: Sequence[str], former: Bags | None = None, progress: Progress = unwatched
) -> Bags:
    """Count the words of the texts, reusing the counts of those that `former` already holds."""
    rows = dict(zip(former.texts, count())) if former else {}
    fresh = [text for text in texts if text not in rows]
    if former is None or len(fresh) == len(texts):
        return _count_all(texts, progress)
    rows.update(zip(fresh, count(len(former.texts))))
    words, counts = _stack_bags(former, _count_all(fresh, progress))
    progress(0.5)
    counts = counts[np.fromiter(map(rows.__getitem__, texts), np.intp)]
    progress(0.8)
    used = np.zeros(len(words), bool)
    used[counts.indices] = True
    counts = _move_columns(counts, np.cumsum(used, dtype=np.int32) - 1, int(used.sum()))
    return Bags(texts, list(compress(words, used.tolist())), counts)


def _count_all(texts: Sequence[str], progress: Progress) -> Bags:
    from scipy.sparse import csr_array

    # Words are numbered as they are met, and renumbered in alphabetical order at the end.
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    tokens, ends = array("i"), array("i", [0])
    for index, text in enumerate(texts):
        if not index % 64:
            progress(index / len(texts))
        tokens.extend(map(numbers.__getitem__, words_of(text)))
        ends.append(len(tokens))
    vocabulary = sorted(numbers)
    ranks = np.argsort([numbers[word] for word in vocabulary]).astype(np.int32)
    parts = np.ones(len(tokens), np.int32), ranks[np.asarray(tokens)], np.asarray(ends)
    counts = csr_array(parts, shape=(len(texts), len(vocabulary)))
    counts.sum_duplicates()
    return Bags(texts, vocabulary, counts.astype(float))


def _stack_bags(upper: Bags, lower: Bags) -> tuple[list[str], Counts]:
    """Return the joint vocabulary, and the rows of both bags counted in it."""
    from scipy.sparse import vstack

    added = [word for word in lower.vocabulary if upper.column(word) is None]
    words = sorted(upper.vocabulary + added)

    def columns_of(subset: list[str]) -> Integers:
        return np.array([bisect_left(words, word) for word in subset], np.int32)

    upper_columns = np.delete(np.arange(len(words), dtype=np.int32), columns_of(added))
    parts = (upper.counts, upper_columns), (lower.counts, columns_of(lower.vocabulary))
    return words, vstack(
        [_move_columns(counts, targets, len(words)) for counts, targets in parts], format="csr"
    )


def _move_columns(counts: Counts, targets: Integers, width: int) -> Counts:
    """Return counts with `width` columns, in which column j has moved to `targets[j]`."""
    parts = counts.data, targets[counts.indices], counts.indptr
    return type(counts)(parts, shape=(counts.shape[0], width))
