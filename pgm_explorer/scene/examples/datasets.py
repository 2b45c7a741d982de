"""Real data sets, and documents. resources/data/README.md gives the sources and licences.

Their readers are imported late, or they would slow every start.
"""

from dataclasses import replace

from pgm_explorer.base.resources import resource
from pgm_explorer.scene.state import Scene


def iris() -> Scene:
    return replace(
        _load("iris", "sepal length (cm)", "sepal width (cm)"),
        story="The sepals set setosa apart, but versicolor and virginica overlap. Every model "
        "gets about four flowers in five right: the limit is the features, not the model.",
        exercise="Under Axes, find the best-separating pair. The petals take every model past 95%.",
        credit="Data: Anderson (1935) and Fisher (1936)",
    )


def penguins() -> Scene:
    return replace(
        _load("penguins", "bill length (mm)", "bill depth (mm)"),
        story="Within each species, longer bills are also deeper, although across all birds the "
        "trend is the reverse. The three ellipses have much the same shape, so LDA does about as "
        "well as QDA.",
        exercise="Under Axes, take the classes from the column sex, then find Fisher's axes.",
        credit="Data: Gorman, Williams and Fraser (2014), Palmer Station LTER",
    )


def wine() -> Scene:
    return replace(
        _load("wine", "alcohol", "flavanoids"),
        story="These are two of 13 measurements of wines from three cultivars. No pair of columns "
        "separates them fully, but two combinations of all 13 do.",
        exercise="Under Axes, find the principal components and then Fisher's axes. Only Fisher's "
        "axes use the classes, and only they separate every wine.",
        credit="Data: Forina and others; Aeberhard, UCI Machine Learning Repository",
    )


def words_tiny() -> Scene:
    from pgm_explorer.scene.examples.words import tiny

    return tiny()


def words_spam() -> Scene:
    from pgm_explorer.scene.examples.words import spam

    return spam()


def _load(name: str, x: str, y: str) -> Scene:
    from pgm_explorer.scene.io.opening import Request, open_file

    return open_file(Request(resource(f"data/{name}.csv"), features=(x, y))).scene
