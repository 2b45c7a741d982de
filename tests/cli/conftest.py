import pytest

from tests.cli.samples import LATE, NAMES, X, Y, write_table
from tests.scenes import blobs, csv_of


@pytest.fixture
def blob_table(tmp_path):
    return write_table(tmp_path / "train.csv", *blobs(d=4, spread=0.7))


@pytest.fixture
def sales_table(tmp_path):
    (tmp_path / "a.csv").write_text(csv_of(year=2004 + LATE, a=X[:, 0], b=X[:, 1], sold=NAMES[Y]))
    return tmp_path / "a.csv"


@pytest.fixture
def one_feature_table(tmp_path):
    (tmp_path / "a.csv").write_text("x,class\n0,A\n0.1,A\n0.3,A\n1,B\n2,B\n")
    return tmp_path / "a.csv"
