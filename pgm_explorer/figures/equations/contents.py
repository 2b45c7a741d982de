"""The pages of the Equations tab. Listing them imports no typesetting."""

from pgm_explorer.scene.pipeline.truth import is_given
from pgm_explorer.scene.state import Scene

# Each page's name, and what it shows.
PAGES = {
    "estimates": ("Estimates", "What the model estimates from the points"),
    "numbers": ("All estimates", "Priors, means, variances and coefficients, for any columns"),
    "bayes": ("Bayes' rule", "From each class's density to the log-odds"),
    "log-odds": ("Log-odds", "Which terms cancel when one score is subtracted from another"),
    "boundary": ("Boundary", "The boundary between two classes, with the current numbers"),
    "softmax": ("Softmax", "Every class's score, with the current numbers"),
    "hand-means": ("Means", "Counts, sums, priors and means, in fractions"),
    "hand-scatter": ("Scatter", "Each point's offset from its mean, and the sums of products"),
    "hand-inverse": ("Σ and inverse", "The covariances, with determinants and inverses"),
    "hand-boundary": ("w and w₀", "The boundary between two classes, in fractions"),
    "hand-posterior": ("Posterior", "The scores and the posterior at the probe"),
    "em": ("EM steps", "The E step and the M step, while the EM experiment is open"),
    "tables": ("Count tables", "What naive Bayes counts for each category"),
}
TABLE_PAGES = ("numbers", "tables")  # they have no formulas, and take any kind of column


def offered_pages(scene: Scene) -> list[str]:
    """Return the pages that apply to the scene. With a category on an axis, only tables do."""
    if scene.plane.has_categories:
        return ["tables", "numbers"]
    fractions = scene.equations.fractions
    pages = [key for key in PAGES if key.startswith("hand-") == fractions or key == "em"]
    applies = {"tables": scene.dataset.category_columns, "hand-scatter": not is_given(scene.study)}
    applies["em"] = scene.shows_em
    applies["numbers"] = not scene.dataset.is_canvas
    return [key for key in pages if applies.get(key, True)]


def open_page(scene: Scene) -> str:
    pages = offered_pages(scene)
    return scene.view.tabs.equations if scene.view.tabs.equations in pages else pages[0]
