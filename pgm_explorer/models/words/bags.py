"""From texts to bags of words: a vocabulary and sparse counts."""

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
_ASCII_WORD = re.compile(r"\w\w+", re.ASCII)  # the same, and faster

_LETTER = re.compile(rf"(?<![\w'’{_MARKS}])[^\W\d_](?![\w'’{_MARKS}])")
# More Chinese or Japanese, or more Thai, Lao, Burmese or Khmer, than one word would hold.
_CLAUSE = re.compile(
    r"[\u3040-\u30ff\u3400-\u9fff]{5,}|[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]{14,}"
)


def words_of(text: str) -> list[str]:
    """Lower-cased runs of two or more word characters, with their accents composed."""
    if text.isascii():
        return _ASCII_WORD.findall(text.lower())
    return _WORD.findall(unicodedata.normalize("NFC", text.lower()))


def word_spans(text: str) -> Iterator[tuple[int, int, str]]:
    """Each of `words_of(text)`, after where it starts and stops in the text."""
    lowered = text.lower()
    origins: Sequence[int] = range(len(text))
    if len(lowered) != len(text):  # İ becomes two characters
        origins = [index for index, character in enumerate(text) for _ in character.lower()]
    for match in _WORD.finditer(lowered):
        if len(word := unicodedata.normalize("NFC", match[0])) > 1:
            yield origins[match.start()], origins[match.end() - 1] + 1, word


def splitting_notes(texts: Sequence[str]) -> list[str]:
    """Where cutting these texts into words loses much of them."""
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
    emptied = any(own and not words_of(text) for own, text in zip(letters, sample, strict=True))
    if emptied or sum(map(len, letters)) > 0.15 * len(words):
        examples = list(dict.fromkeys(letter.lower() for own in letters for letter in own))
        notes.append(f"Words of one letter are ignored: {listed(examples, 5)}.")
    return notes


@dataclass(frozen=True, eq=False)
class Bags:
    texts: Sequence[str]
    vocabulary: list[str]  # sorted; every word occurs in some text
    counts: Counts  # sparse (texts, vocabulary)

    def column(self, word: str) -> int | None:
        """None for a word outside the vocabulary."""
        place = bisect_left(self.vocabulary, word)
        return place if self.vocabulary[place : place + 1] == [word] else None

    def counts_of(self, texts: Sequence[str]) -> Counts:
        """Other texts in this vocabulary. Their other words are ignored."""
        other = count_words(texts)
        columns = [self.column(word) for word in other.vocabulary]
        known = np.flatnonzero([column is not None for column in columns])
        places = np.array([column for column in columns if column is not None], np.int32)
        return _moved(other.counts[:, known], places, len(self.vocabulary))

    def without(self, words: Iterable[str]) -> "Bags":
        kept = np.ones(len(self.vocabulary), bool)
        kept[[j for j in map(self.column, words) if j is not None]] = False
        vocabulary = list(compress(self.vocabulary, kept.tolist()))
        return Bags(self.texts, vocabulary, self.counts[:, np.flatnonzero(kept)])


def count_words(
    texts: Sequence[str], former: Bags | None = None, progress: Progress = unwatched
) -> Bags:
    """Texts that `former` holds are not read again."""
    rows = dict(zip(former.texts, count())) if former else {}
    fresh = [text for text in texts if text not in rows]
    if former is None or len(fresh) == len(texts):
        return _counted(texts, progress)
    rows.update(zip(fresh, count(len(former.texts))))
    words, counts = _stacked(former, _counted(fresh, progress))
    progress(0.5)
    counts = counts[np.fromiter(map(rows.__getitem__, texts), np.intp)]
    progress(0.8)
    used = np.zeros(len(words), bool)
    used[counts.indices] = True
    counts = _moved(counts, np.cumsum(used, dtype=np.int32) - 1, int(used.sum()))
    return Bags(texts, list(compress(words, used.tolist())), counts)


def _counted(texts: Sequence[str], progress: Progress) -> Bags:
    from scipy.sparse import csr_array

    # Words are numbered as they are met, and renumbered in alphabetical order at the end.
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    met, ends = array("i"), array("i", [0])
    for index, text in enumerate(texts):
        if not index % 64:
            progress(index / len(texts))
        met.extend(map(numbers.__getitem__, words_of(text)))
        ends.append(len(met))
    vocabulary = sorted(numbers)
    places = np.argsort([numbers[word] for word in vocabulary]).astype(np.int32)
    parts = np.ones(len(met), np.int32), places[np.asarray(met)], np.asarray(ends)
    counts = csr_array(parts, shape=(len(texts), len(vocabulary)))
    counts.sum_duplicates()
    return Bags(texts, vocabulary, counts.astype(float))


def _stacked(upper: Bags, lower: Bags) -> tuple[list[str], Counts]:
    """The rows of both, in their joint vocabulary."""
    from scipy.sparse import vstack

    added = [word for word in lower.vocabulary if upper.column(word) is None]
    words = sorted(upper.vocabulary + added)

    def places(some: list[str]) -> Integers:
        return np.array([bisect_left(words, word) for word in some], np.int32)

    kept = np.delete(np.arange(len(words), dtype=np.int32), places(added))
    parts = (upper.counts, kept), (lower.counts, places(lower.vocabulary))
    return words, vstack([_moved(own, to, len(words)) for own, to in parts], format="csr")


def _moved(counts: Counts, places: Integers, width: int) -> Counts:
    """With column j moved to `places[j]`."""
    parts = counts.data, places[counts.indices], counts.indptr
    return type(counts)(parts, shape=(counts.shape[0], width))
