"""Export a lecture of model panes, and print the peak memory in MB.

python benchmarks/lecture.py SLIDES FORMAT
"""

import resource
import sys
import tempfile
from pathlib import Path

from pgm_explorer.export.files import export_scene
from pgm_explorer.scene.examples import example
from pgm_explorer.scene.lecture import Lecture

EXAMPLES = ("three-classes", "nested")  # they alternate, so that no slide can reuse a heatmap

if __name__ == "__main__":
    slides, kind = sys.argv[1:]
    lecture = Lecture(tuple(example(EXAMPLES[i % 2]) for i in range(int(slides))))
    with tempfile.TemporaryDirectory() as folder:
        export_scene(lecture, Path(folder) / f"lecture.{kind}")
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
