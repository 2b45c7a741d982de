"""Real data sets. resources/data/README.md gives their sources and licences."""

from dataclasses import replace

from pgm_explorer.base.resources import resource
from pgm_explorer.scene.opening import open_file
from pgm_explorer.scene.state import Scene


def iris() -> Scene:
    scene = _load("iris", "sepal length (cm)", "sepal width (cm)")
    return replace(scene, title="Iris", credit="Data: Anderson (1935) and Fisher (1936)")


def penguins() -> Scene:
    scene = _load("penguins", "bill length (mm)", "bill depth (mm)")
    credit = "Data: Gorman, Williams and Fraser (2014), Palmer Station LTER"
    return replace(scene, title="Palmer penguins", credit=credit)


def wine() -> Scene:
    scene = _load("wine", "alcohol", "flavanoids")
    credit = "Data: Forina and others; Aeberhard, UCI Machine Learning Repository"
    return replace(scene, title="Wine", credit=credit)


def _load(name: str, x: str, y: str) -> Scene:
    return open_file(resource(f"data/{name}.csv"), [x, y]).scene
