import pytest

from tests.tables.trees import PLAIN, body


@pytest.mark.parametrize(
    ("train", "test", "flags"),
    [
        (PLAIN, "kind;height;width\n" + body("{k};{y};{x}"), []),
        (PLAIN, "kind;height;width\n" + body("{k};{y};{x}"), ["--features", 1, 2]),
        (PLAIN, "a,b,c\n" + body(), ["--features", 1, 2, "--label", 3]),
        (PLAIN, body(), ["--features", "width", "height"]),
        (body(), PLAIN, []),
        (body(), body("{x},{y},{k}."), []),
        ("id," + PLAIN.replace("\n", "\n7,")[:-2], body(), []),
    ],
)
def test_the_test_file_has_the_same_columns_by_name_or_by_place(report, file, train, test, flags):
    result = report("fit", file(train), "--test", file(test, "test.csv"), *flags)
    assert result["models"]["qda"]["test"] == {"errors": 0, "confusion": [[4, 0], [0, 4]]}


def test_the_test_file_takes_its_decimal_mark_from_the_training_file(report, file):
    train = file("x\ty\tkind\n" + body("{x}\t{y}\t{k}").replace(".", ","))
    test = file("x\ty\tkind\n1,125\t2\toak\n1\t1,375\toak\n", "test.csv")
    result = report("fit", train, "--test", test)
    assert (result["models"]["lda"]["test"]["errors"], result["notes"]) == (0, [])


@pytest.mark.parametrize(
    ("test", "cause"),
    [
        ("a,b,c\n" + body(), "no column width"),
        (body("{x},{y},{x},{k}"), "4 columns"),
        (PLAIN.replace("oak", "ash"), "lack: ash"),
    ],
)
def test_a_test_file_that_does_not_match_is_refused(run, file, test, cause):
    status, _, err = run("fit", file(PLAIN), "--test", file(test, "test.csv"))
    assert status == 1 and cause in err
