"""The exported web page: its size, and its frames as Chromium redraws a drag.

python benchmarks/web.py frames POINTS CLASSES GESTURE SCREEN
python benchmarks/web.py lecture
"""

import json
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from data import overlapping_classes

from pgm_explorer.export.files import export_scene
from pgm_explorer.scene.examples import example_lecture

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from tests.browser import PHONE, Student, open_chromium
from tests.scenes import scene_of

SCREENS = {"desktop": ((1600, 900), 1), "dense": ((1600, 900), 2), "phone": (PHONE, 3)}
# After a real press, the pointer moves once in every frame, which no outside program could time.
DRAG = """
  const [x, y, pointerType] = arguments, pane = document.querySelector("[data-model=lda]");
  const times = [];
  for (let frame = 0; frame < 2 || times.at(-1) - times[0] < 5000; frame++) {
    const clientX = x - 25 + 12 * Math.cos(frame / 9), clientY = y + 25 + 12 * Math.sin(frame / 9);
    const move = {clientX, clientY, pointerType, isPrimary: true};
    pane.dispatchEvent(new PointerEvent("pointermove", move));
    times.push(await new Promise(requestAnimationFrame));
  }
  return [times, document.querySelector(".edited") !== null];
"""


def frames(
    folder: Path, points: int, n_classes: int, gesture: str, screen: str
) -> dict[str, float]:
    values, labels = overlapping_classes(points, n_classes)
    path = folder / "page.html"
    export_scene(scene_of(values, labels), path)
    start = values[0] if gesture == "point" else values[labels == 0].mean(axis=0)
    with open_chromium() as driver:
        size, density = SCREENS[screen]
        student = Student(driver, path, size=size, density=density)
        (pixel,) = student.pixels("lda", start)
        student.press(pixel)
        driver.execute_cdp_cmd("Performance.enable", {"timeDomain": "threadTicks"})
        times, moved = student.run(DRAG, *pixel.tolist(), "touch" if student.is_phone else "mouse")
        metrics = driver.execute_cdp_cmd("Performance.getMetrics", {})["metrics"]
    busy = next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration")
    assert moved, "the press picked nothing up"
    gaps = np.diff(times)
    return {
        "rate": 1000 / gaps.mean(),
        "p99": np.quantile(gaps, 0.99),
        "cpu": 1000 * busy / len(times),
        "bytes": path.stat().st_size,
    }


def lecture(folder: Path) -> dict[str, float]:
    start = time.perf_counter()
    export_scene(example_lecture("lecture"), folder / "lecture.html")
    return {
        "seconds": time.perf_counter() - start,
        "bytes": (folder / "lecture.html").stat().st_size,
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        if sys.argv[1] == "lecture":
            print(json.dumps(lecture(Path(name))))
        else:
            points, n_classes, gesture, screen = sys.argv[2:]
            print(json.dumps(frames(Path(name), int(points), int(n_classes), gesture, screen)))
