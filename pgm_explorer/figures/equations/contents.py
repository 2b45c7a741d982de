"""The pages of the Equations tab. Listing them imports no typesetting."""

from pgm_explorer.scene.pipeline.truth import is_given
from pgm_explorer.scene.state import Scene

# Each page's name, and what it shows.
PAGES = {
    "estimates": ("Estimates", "What the model estimates from the points"),
    "bayes": ("Bayes' rule", "From each class's density to the log-odds"),
    "log-odds": ("Log-odds", "Which terms cancel when one score is taken from another"),
    "boundary": ("Boundary", "The boundary between two classes, in the present numbers"),
    "softmax": ("Softmax", "Every class's score, in the present numbers"),
    "hand-means": ("Means", "Counts, sums, priors and means, in fractions"),
    "hand-scatter": ("Scatter", "Each point's offset from its mean, and the sums of products"),
    "hand-inverse": ("Σ and inverse", "The covariances, with determinants and inverses"),
    "hand-boundary": ("w and w₀", "The boundary between two classes, in fractions"),
    "hand-posterior": ("Posterior", "The scores and the posterior at the probe"),
    "tables": ("Count tables", "What naive Bayes counts for each category"),
}


def offered_pages(scene: Scene) -> list[str]:
    """The other pages are about two numbers."""
    if scene.plane.has_categories:
        return ["tables"]
    pages = [key for key in PAGES if key.startswith("hand-") == scene.equations.fractions]
    left_out = {"tables": not scene.dataset.category_columns, "hand-scatter": is_given(scene.study)}
    return [key for key in pages if not left_out.get(key)]


def open_page(scene: Scene) -> str:
    pages = offered_pages(scene)
    return scene.view.tabs.equations if scene.view.tabs.equations in pages else pages[0]
