"""Data and helpers that the tests of several commands share."""

import csv
import os
import subprocess
import sys
from io import StringIO

import numpy as np

from tests.scenes import blobs

X, Y = blobs(n=120, n_classes=2, spread=0.6)
LATE = np.arange(120) >= 90
NAMES = np.array(["No", "Yes"])
FIT = [sys.executable, "-m", "pgm_explorer", "fit", "--example", "iris"]


def write_table(path, values, labels):
    header = ",".join(f"f{j}" for j in range(values.shape[1]))
    rows = [
        ",".join(map(repr, row)) + f",{'abcd'[k]}"
        for row, k in zip(values.tolist(), labels, strict=True)
    ]
    path.write_text("\n".join([f"{header},kind", *rows]))
    return path


def columns_of(text):
    return {key: np.array(values) for key, *values in zip(*csv.reader(StringIO(text)), strict=True)}


def without_display(*arguments):
    hidden = {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    command = [sys.executable, "-X", "importtime", "-m", "pgm_explorer", *map(str, arguments)]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120)
