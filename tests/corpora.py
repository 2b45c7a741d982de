"""Documents for the tests."""

from dataclasses import replace

import numpy as np

from pgm_explorer.scene.edits.classes import set_priors
from pgm_explorer.scene.edits.words import scene_of_documents, set_words
from pgm_explorer.scene.examples.words import spam, tiny
from pgm_explorer.scene.state import Scene

# Manning, Raghavan and Schütze, Introduction to Information Retrieval, Example 13.1.
MANNING = {
    "yes": ["Chinese Beijing Chinese", "Chinese Chinese Shanghai", "Chinese Macao"],
    "no": ["Tokyo Japan Chinese"],
}
MANNING_MESSAGE = "Chinese Chinese Chinese Tokyo Japan"


def flat(documents):
    """Return the texts, and the class of each."""
    pairs = [(text, name) for name, own in documents.items() for text in own]
    return [text for text, _ in pairs], [name for _, name in pairs]


def spam_documents():
    return {info.name: list(info.documents) for info in spam().classes}


def manning(**settings):
    return set_words(scene_of_documents(MANNING), **{"message": MANNING_MESSAGE, **settings})


def three_topics(**settings):
    documents = {
        "cats": ["purr meow fur", "meow nap"],
        "dogs": ["bark fur walk", "bark bone"],
        "fish": ["swim fin", "swim nap bubble"],
    }
    return set_words(scene_of_documents(documents), **settings)


def large():
    """Too many words to count within a frame."""
    rng = np.random.default_rng(0)
    draws = {name: rng.integers(low, low + 300, (1100, 12)) for name, low in (("a", 0), ("b", 100))}
    return scene_of_documents(
        {name: [" ".join(f"w{n}" for n in row) for row in own] for name, own in draws.items()}
    )


def hard_word_scenes():
    many = {f"a long name for class {k}": [f"w{k} w{k + 1} shared"] for k in range(32)}
    gone = {"pair": (7, -1), "generated_class": 9}
    wild = {"smoothing": -3.0, "folds": 0, "generated_length": -1, "generation_seed": -5}
    return {
        "no documents": Scene().with_view(workspace="words"),
        "one class": scene_of_documents({"a": ["some words"], "b": []}),
        "empty vocabulary": scene_of_documents({"a": ["!"], "b": [""]}),
        "one word": set_words(scene_of_documents({"a": ["hi"], "b": ["hi"]}), message="hi"),
        "a wordless class": set_words(
            scene_of_documents({"a": ["hi there"], "b": [], "c": [""]}), message="hi", smoothing=0
        ),
        "veto": set_words(tiny(), smoothing=0),
        "impossible": set_words(tiny(), smoothing=0, message="goal tax"),
        "a third class's word": three_topics(smoothing=0, message="swim"),
        "a prior of 0": set_priors(set_words(tiny(), smoothing=0), (1, 0)),
        "two priors of 0": set_priors(three_topics(message="fur"), (0, 0, 1)),
        "huge smoothing": set_words(tiny(), smoothing=1e308),
        "32 classes": set_words(scene_of_documents(many), message="w1 shared " + "x" * 900),
        "a long message": set_words(spam(), message=" ".join(spam().classes[1].documents) * 25),
        "hand-edited": replace(
            set_words(tiny(), **gone, **wild).with_tabs(words="gone", document=(0, 99)),
            title="$x$ <b>",
        ),
    }
