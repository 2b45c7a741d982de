from io import BytesIO

import numpy as np
import pytest
from scipy import sparse
from scipy.io import savemat

from pgm_explorer.base.errors import InputError
from pgm_explorer.tables.raw.formats import child_process
from tests.tables.trees import read, said, table, triples

rng = np.random.default_rng(0)
X, Y = rng.normal(size=(24, 2)), np.repeat([1, 2], 12)
TEST_X, TEST_Y = rng.normal(size=(40, 2)), np.repeat([1, 2], 20)
ONE_HOT = np.eye(2)[Y - 1]
NUMBERED = [(x, y, str(k)) for (x, y), k in zip(X.tolist(), Y, strict=True)]


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch):
    """Save the time that a child process takes to start."""
    monkeypatch.setattr(
        child_process, "read_in_child", lambda *request: child_process._read(*request[:3])
    )


def saved(save, *arguments, **arrays):
    save(stream := BytesIO(), *arguments, **arrays)
    return stream.getvalue()


def mat(**arrays):
    return saved(savemat, arrays)


LAYOUTS = {
    "plain": mat(X=X, y=Y[:, None]),
    "compressed": saved(savemat, {"t": Y, "data": X.T}, do_compression=True),
    "version 4": saved(savemat, {"X": X, "y": Y.astype(float)}, format="4"),
    "struct": mat(set={"X": X, "labels": Y}),
    "one matrix": mat(both=np.column_stack([Y, X])),
    "one matrix, sideways": mat(both=np.column_stack([X, Y]).T),
    "points in columns": mat(inputs=X.T, targets=ONE_HOT.T),
    "targets of -1 and 1": mat(X=X, T=2 * ONE_HOT - 1),
    "vectors": mat(x=X[:, 0], y=X[:, 1], c=Y),
    "sparse": mat(X=sparse.csc_array(X), y=Y),
    "larger test arrays": mat(Xtest=TEST_X, ytest=TEST_Y, Xtrain=X, ytrain=Y),
    "as large test arrays": mat(Xts=TEST_X[:24], yts=TEST_Y[:24], Xtr=X, ytr=Y),
    "test struct": mat(test={"X": TEST_X, "y": TEST_Y}, train={"X": X, "y": Y}),
    "a matrix for each class": saved(savemat, {"1": X[:12], "2": X[12:]}),
    "npz": saved(np.savez, y=Y, X=X),
    "npz with a test set": saved(np.savez_compressed, X_train=X, y_train=Y, X_test=TEST_X),
    "npz, one-hot": saved(np.savez, X=X, Y=ONE_HOT),
    "npz, other names": saved(np.savez, values=X, survival=Y),
    "npz, no names": saved(np.savez, X, Y, TEST_X, TEST_Y),
    "npz, sparse": saved(sparse.save_npz, sparse.csr_array(np.column_stack([X, Y]))),
    "npy": saved(np.save, np.column_stack([X, Y])),
    "npy, records": saved(np.save, np.rec.fromarrays([*X.T, Y], names="w,h,kind")),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_training_points_and_their_classes_are_found(layout):
    assert triples(read(LAYOUTS[layout])) == NUMBERED


@pytest.mark.parametrize("turn", [np.asarray, np.transpose])
def test_means_and_covariances_beside_the_classes_are_not_classes(turn):
    parameters = {"S": np.cov(X.T), "M": X[:2], "mu1": X[0]}
    rows = read(mat(a=turn(X[:10]), b=turn(X[10:]), **parameters))
    assert triples(rows) == [(*point, "ab"[i >= 10]) for i, point in enumerate(X.tolist())]
    assert "left out S, M and mu1" in said(rows)


def test_vectors_of_different_lengths_are_the_classes_of_one_feature():
    rows = read(mat(bass=X[:10, 0], salmon=X[10:, 0]))
    assert triples(rows) == [(x, "bass" if i < 10 else "salmon") for i, x in enumerate(X[:, 0])]


def test_a_list_of_names_heads_the_columns():
    data = saved(np.savez, data=X, target=Y, feature_names=["width", "height"])
    assert [column.name for column in table(data).columns] == ["width", "height", "target"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (saved(np.savez, X=X, y=Y.astype(object)), "Python objects"),
        (mat(X=X, y=Y[:20]), r"differ in length: X \(24 × 2\) and y \(20"),
        (mat(images=np.ones((24, 3, 3)), labels=Y), r"holds images \(24 × 3 × 3\)"),
        (mat(X=sparse.csc_array((10**6, 100))), "limit of 50,000,000 cells"),
        (mat(X=X, y=Y)[:-30], "damaged"),
        (saved(np.save, np.array([["a", "b"]] * 9))[:-1] + b"\x7f", "damaged"),
    ],
    ids=range(6),
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read(data)
