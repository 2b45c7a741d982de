"""The keys of a scene file, and the attribute that each one holds.

The left side is the format, and never changes. The right side follows the code, so a rename there
changes no saved file. A dot steps into a JSON object on the left, and into a record on the right.
"""

from pgm_explorer.models.options import OPTIONS
from pgm_explorer.scene.annotations import Annotation
from pgm_explorer.scene.data.axes import Axes, Projection
from pgm_explorer.scene.data.classes import ClassInfo, Truth
from pgm_explorer.scene.data.dataset import Origin, Variable
from pgm_explorer.scene.data.texts import TextColumn
from pgm_explorer.scene.scenefile.archive import PointsEntry
from pgm_explorer.scene.scenefile.migrations import Grouping
from pgm_explorer.scene.settings import Layers, Perspective, Slide
from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.view import Bounds


def _alike(names: str, group: str = "", record: str = "") -> dict[str, str]:
    """Map keys to the attributes of the same names, with a prefix for each side."""
    return {group + name: record + name for name in names.split()}


_DATA = "study.dataset."

KEYS: dict[type, dict[str, str]] = {
    Scene: {
        **_alike("points classes variables", record=_DATA),
        "label_name": _DATA + "class_column",
        **_alike(
            "texts numeric_classes suggested_column origin class_formula row_filter", record=_DATA
        ),
        "drawn": _DATA + "is_canvas",
        **_alike("models axes columns", record="study."),
        **_alike(" ".join(OPTIONS), record="study.model_options."),
        **_alike("equal_scales grid perspective"),
        "view": "view.bounds",
        "layers": "layers",
        **_alike("selected enlarged workspace", record="view."),
        **_alike("n_features n_classes fractions", "what_if.", "equations."),
        "what_if.page": "view.tabs.equations",
        "what_if.pair": "view.tabs.pair",
        "study.probing": "view.tabs.probing",
        "study.probe_view": "view.tabs.probe",
        "study.errors_view": "view.tabs.errors",
        **_alike("sorted_by wrong_in", "study.", "view.tabs."),
        "study.probe": "view.pinned",
        "study.probe_blank": "view.blank",
        **_alike("slice_ends placed_on values unknown", "study.", "probe."),
        **_alike(
            "test folds held_out_share seed test_set test_ids test_where", "study.", "study.split."
        ),
        **_alike("positive threshold costs reject", "study.", "study.decision."),
        "missing": "study.missing",
        "study.on_columns": "study.assess_chosen",
        "experiment.active": "view.experiment",
        "experiment.seed": "experiment.seed",
        "experiment.ghosts": "experiment.model_samples",
        **_alike("sample_size sample_seed bayes_boundary", "experiment.", "experiment."),
        **_alike("largest_size repeats", "experiment.", "experiment."),
        **_alike("label start placed_on step", "em.", "em."),
        "experiment.truth_axes": "study.truth_axes",
        **_alike("smoothing message pair", "words.", "words."),
        "words.view": "view.tabs.words",
        "words.picked": "view.tabs.document",
        **_alike("generated_class generated_length generation_seed", "words.", "words."),
        **_alike("folds fold_seed bernoulli stop_words threshold test_set", "words.", "words."),
        "words.unlabelled": "words.unlabelled",
        "words.errors_view": "view.tabs.word_errors",
        **_alike("slide annotations priors_as_p title story exercise credit"),
    },
    PointsEntry: _alike("blocks next_id shared"),
    ClassInfo: _alike("name colour marker prior truth documents test_documents level value"),
    Truth: _alike("mean covariance weight"),
    Variable: _alike("name identifier levels can_be_class classes formula"),
    Grouping: _alike("name classes labels suggested"),
    Origin: _alike("columns decimal"),
    TextColumn: _alike("name runs"),
    Axes: {**_alike("x y projection best"), "alone": "one_feature"},
    Projection: _alike("names columns centre directions kind"),
    Bounds: _alike("left right bottom top"),
    Layers: _alike(
        "points means ellipses heatmap boundary rings masses heatmap_mode heatmap_class "
        "histogram error_areas compared"
    ),
    Perspective: _alike("kind heights turn tilt direction whitening"),
    Annotation: _alike("text at point mean offset arrow step typeset axes plot chart"),
    Slide: _alike(
        "charts panes width height theme transparent text_size title captions equations steps "
        "animation swept_class sheet sheet_title sheet_theme unasked variant variant_count "
        "typeset_title notes text"
    ),
}
