"""The pages of the Equations tab. Listing them imports no typesetting."""

from pgm_explorer.scene.state import Scene

# Each page's name, and what it shows.
PAGES = {
    "estimates": ("Estimates", "What the model estimates from the points"),
    "bayes": ("Bayes' rule", "From each class's density to the log-odds"),
    "log-odds": ("Log-odds", "Which terms cancel when one score is taken from another"),
    "boundary": ("Boundary", "The boundary between two classes, in the present numbers"),
    "softmax": ("Softmax", "Every class's score, in the present numbers"),
    "tables": ("Count tables", "What naive Bayes counts for each category"),
}


def offered_pages(scene: Scene) -> list[str]:
    """The other pages are about two numbers."""
    if scene.categorical:
        return ["tables"]
    return [key for key in PAGES if key != "tables" or scene.categories]


def open_page(scene: Scene) -> str:
    pages = offered_pages(scene)
    return scene.view.tabs.equations if scene.view.tabs.equations in pages else pages[0]
