import numpy as np

from pgm_explorer.scene.io.opening import Request, open_file, open_for_fit, open_or_doubt
from tests.scenes import csv_of

RNG = np.random.default_rng(0)
LABELS = np.arange(400) % 2
NAMES = np.array(["no", "yes"])


def column(gap):
    return (RNG.normal(size=400) + gap * LABELS).round(3)


def request_for(**columns):
    return Request(csv_of(**columns), label="kind")


def test_a_much_better_pair_replaces_the_first_in_a_picture_but_not_in_a_fit():
    # Alone, neither c nor d says more than a or b does.
    shared = 3 * RNG.normal(size=400)
    c, d = (column(2.5) + shared).round(3), (column(-2.5) + shared).round(3)
    request = request_for(a=column(0.7), b=column(0.7), c=c, d=d, kind=NAMES[LABELS])
    for opened in (open_file(request), open_or_doubt(request)):
        assert opened.scene.plane.names == ("c", "d")
        assert "much better than a and b" in opened.notes[0]
    assert open_for_fit(request, False).scene.plane.names == ("a", "b")


def test_a_slightly_better_pair_does_not():
    request = request_for(a=column(1), b=column(1), c=column(1.2), kind=NAMES[LABELS])
    assert open_file(request).scene.plane.names == ("a", "b")


def test_a_pair_that_is_better_by_chance_does_not():
    noise = {f"g{j}": column(0)[:30] for j in range(150)}
    opened = open_file(request_for(**noise, kind=NAMES[LABELS[:30]]))
    assert not any("better" in note for note in opened.notes)


def test_a_column_that_restates_the_class_is_passed_over_but_a_separate_one_is_not():
    today = column(0)
    cut = request_for(today=today, a=column(0), b=column(0), kind=NAMES[(today > 0).astype(int)])
    assert open_file(cut).scene.plane.names == ("a", "b")
    apart = request_for(a=column(0), b=column(0), size=column(7), kind=NAMES[LABELS])
    assert "size" in open_file(apart).scene.plane.names
