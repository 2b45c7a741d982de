"""What the search can find, and how well each entry matches the words typed."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from PySide6.QtGui import QKeySequence

from pgm_explorer.figures.catalogue import CHARTS
from pgm_explorer.gui.window.commands import SearchEntry
from pgm_explorer.gui.window.shell import MainWindow

# The words that courses use, by the key of the command that they should lead to. A command's first
# word counts a little more than the others.
SYNONYMS = {
    "model-lda": "GDA Gaussian linear discriminant analysis shared pooled tied covariance",
    "model-qda": "GDA Gaussian quadratic discriminant analysis full covariance",
    "model-nb": "GNB Gaussian naïve diagonal covariance conditional independence",
    "model-rda": "regularised regularized discriminant analysis Friedman",
    "model-logistic": "regression discriminative softmax sigmoid logit",
    "model-nearest": "centroid prototype minimum distance spherical isotropic",
    "model-knn": "KNN k-NN k nearest neighbors nonparametric instance-based vote",
    "model-mixture": "GMM MDA Gaussian mixture model discriminant analysis multimodal",
    "squares": "polynomial quadratic new features basis expansion interaction kernel",
    "neighbours": "k neighbors KNN",
    "standardise": "standardize scale normalise normalize z-score units",
    "components": "M mixture Gaussians clusters",
    "unbiased": "Bessel's correction maximum likelihood MLE ISLR ESL textbook",
    "smoothing": "Laplace additive pseudocount alpha lambda",
    "priors": "probability class imbalance base rate pi",
    "given": "given true parameters mean covariance matrix sigma mu Bayes error distribution",
    "layer-ellipses": "contours covariance Mahalanobis",
    "layer-boundary": "decision line hyperplane",
    "layer-rings": "misclassified mistakes",
    "heatmap-regions": "decision regions",
    "show-surface": "3D three-dimensional density pdf bell",
    "show-projection": "Fisher criterion direction",
    "show-whitened": "sphering Mahalanobis distance",
    "one-feature": "1D one-dimensional univariate histogram",
    "compare": "overlay boundaries together",
    "tab-data": "table rows spreadsheet predictions",
    "tab-parameters": "count degrees of freedom complexity covariance structure",
    "equations-estimates": "covariance matrix mean maximum likelihood MLE formula maths",
    "equations-numbers": "coefficients class means variances priors summary all columns",
    "copy-table": "clipboard report Word Excel paste results confusion matrix rows",
    "equations-boundary": "weights w w0 coefficients discriminant function",
    "equations-tables": "conditional probability CPT categorical frequency",
    "fractions": "exact by hand homework blackboard",
    "view-rule": "posterior likelihood evidence theorem predict new point marginal blank",
    "view-confusion": "matrix accuracy error rate false positives negatives",
    "view-rates": "sensitivity specificity precision recall F1 baseline",
    "view-roc": "AUC curve receiver operating characteristic",
    "view-pooling": "pooling complexity overfitting choose k M validation curve U-shape",
    "experiment-em": "expectation maximisation maximization clustering unsupervised GMM",
    "em-classes": "clustering labels",
    "view-columns": "all features variables predictors high-dimensional",
    "test-1": "cross-validation CV k-fold",
    "test-2": "cross-validation CV k-fold",
    "test-4": "holdout validation train test split",
    "test-6": "leave-one-out LOO LOOCV cross-validation",
    "test-file": "test set validation",
    "test-rows": "split train test set years where",
    "new-column": "formula compute derive transform mutate variable median split",
    "filter": "subset select rows where",
    "missing-median": "impute imputation NA NaN missing values",
    "missing-marginal": "marginalisation NA NaN missing values",
    "threshold": "cutoff cut-off decision",
    "costs": "loss matrix risk",
    "reject": "option abstain doubt",
    "experiment-sample": "generate generative simulate",
    "experiment-truth": "simulation optimal classifier Bayes error",
    "bayes-boundary": "optimal Bayes error",
    "experiment-variance": "bias bootstrap overfitting",
    "experiment-curves": "sample size generative discriminative Ng Jordan",
    "principal-components": "PCA dimensionality reduction",
    "fisher-axes": "canonical variates LDA dimensionality reduction",
    "all-pairs": "scatterplot matrix pairplot",
    "best-pair": "feature selection",
    "log-x": "log transform",
    "log-y": "log transform",
    "open": "load import CSV Excel xlsx file dataset",
    "export": "slide picture figure PNG SVG PDF PowerPoint pptx Beamer LaTeX GIF animation "
    "HTML web page site interactive",
    "export-csv": "save predictions",
    "worksheet": "homework exercise assignment exam quiz problem set answers solutions handout",
    "copy-python": "code script scikit-learn sklearn",
    "present": "slideshow projector lecture speaker presenter view",
    "preview-slide": "see exported",
    "add-text-slide": "title bullet heading formula",
    "tool-note": "annotate label arrow text",
    "workspace-words": "text documents spam bag of words multinomial Bernoulli",
    "theme-dark": "mode night",
    "shortcuts": "keyboard hotkeys",
}


def all_entries(window: MainWindow) -> Iterator[SearchEntry]:
    commands = window.commands
    chart_names: dict[str | None, list[str]] = {}
    for chart, kind in CHARTS.items():
        chart_names.setdefault(window.chart_command(chart), []).append(kind.name)
    for key, command in commands.table.items():
        if key != "search":
            yield SearchEntry(
                command.text.replace("&", ""),
                command.menu.replace("&", "").replace("/", " › "),
                command.tip,
                partial(_run, window, key),
                commands.actions[key].shortcut().toString(QKeySequence.SequenceFormat.NativeText),
                " ".join([SYNONYMS.get(key, ""), *chart_names.get(key, ())]),
                commands.actions[key].isEnabled(),
            )
    for source in window.search_sources:
        yield from source()


def matching(entries: Iterable[SearchEntry], query: str) -> list[SearchEntry]:
    """Return the entries that have every word of the query, the best match first."""
    wanted = _words(query)
    scored = [(score, entry) for entry in entries if (score := _score(entry, wanted))]
    return [entry for _, entry in sorted(scored, key=lambda pair: -pair[0])]


def _score(entry: SearchEntry, wanted: list[str]) -> float:
    title, synonyms = _words(entry.title), _words(entry.synonyms)
    fields = (4.2, synonyms[:1]), (4.1, title), (4, synonyms), (2, _words(entry.place))
    weighted = [
        (weight, word) for weight, words in (*fields, (1, _words(entry.about))) for word in words
    ]
    scores = [
        max(
            (weight + (word == typed) / 2 for weight, word in weighted if word.startswith(typed)),
            default=0,
        )
        for typed in wanted
    ]
    if not (scores and all(scores)):
        return 0
    return sum(scores) + (title == wanted) + 0.15 * entry.applies


def _words(text: str) -> list[str]:
    """Split a text into words in lower case. A plural loses its s, and -ize is read as -ise."""
    words = re.findall(r"\w+", text.casefold().replace("iz", "is"))
    return [word.removesuffix("s") if len(word) > 3 else word for word in words]


def _run(window: MainWindow, key: str) -> None:
    """Run a command. If it belongs to the other workspace, go there first."""
    commands, session = window.commands, window.session
    action, workspace = commands.actions[key], session.scene.view.workspace
    commands.refresh()
    if not action.isEnabled():
        session.set_view(workspace="words" if workspace == "points" else "points")
        commands.refresh()
    if not action.isEnabled():
        session.set_view(workspace=workspace)
        session.refuse(
            f"“{action.iconText()}” does not apply to this scene. {commands.table[key].tip}."
        )
    elif action.isChecked() and key.startswith(("model-", "layer-")):
        # Someone who searches for a model or a layer wants to see it, not to switch it off.
        if key.startswith("model-"):
            session.set_view(selected=key.removeprefix("model-"))
        session.say(f"{action.iconText()} is already shown.", commands.table[key].tip)
    else:
        action.trigger()
