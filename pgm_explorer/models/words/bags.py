"""From texts to bags of words: a vocabulary and sparse counts."""

import re
import unicodedata
from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, count

import numpy as np

from pgm_explorer.base.arrays import Integers
from pgm_explorer.base.progress import Progress, unwatched
from pgm_explorer.models.words.multinomial import Counts

# Python's \w leaves out the vowel signs of the Indic scripts, which would cut most Hindi or Tamil
# words into single letters. In every other script this is scikit-learn's pattern.
_SIGNS = "".join(c for c in map(chr, range(0x900, 0xE00)) if unicodedata.category(c)[0] == "M")
_WORD = re.compile(rf"[\w{_SIGNS}]{{2,}}")
_ASCII_WORD = re.compile(r"\w\w+", re.ASCII)  # the same, and faster


def words_of(text: str) -> list[str]:
    """Lower-cased runs of two or more word characters."""
    return (_ASCII_WORD if text.isascii() else _WORD).findall(text.lower())


def word_spans(text: str) -> Iterator[tuple[int, int, str]]:
    """Each of `words_of(text)`, after where it starts and stops in the text."""
    lowered = text.lower()
    origins: Sequence[int] = range(len(text))
    if len(lowered) != len(text):  # İ becomes two characters
        origins = [index for index, character in enumerate(text) for _ in character.lower()]
    for match in _WORD.finditer(lowered):
        yield origins[match.start()], origins[match.end() - 1] + 1, match[0]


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
