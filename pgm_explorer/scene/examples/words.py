"""The built-in scenes of the Words workspace."""

from dataclasses import replace

from pgm_explorer.base.resources import resource
from pgm_explorer.scene.edits.words import scene_of_documents
from pgm_explorer.scene.settings import Words
from pgm_explorer.scene.state import Scene


def tiny() -> Scene:
    """Return five documents for which, with λ = 1, every probability is a number of twelfths."""
    documents = {
        "sport": ["goal goal win", "team win", "team goal"],
        "politics": ["vote vote win", "vote tax tax team"],
    }
    return replace(
        scene_of_documents(documents, "Five tiny documents").with_tabs(words="vocabulary"),
        words=Words(message="team win win vote today", generated_length=6),
        story="Each class has 7 words and the vocabulary has 5, so with λ = 1 every probability "
        "is in twelfths. The odds of sport are 3/2 × 3/2 × (3/2)² × 1/4 = 81/64.",
        exercise="Slide λ to 0: “vote” never occurs in sport, so it rules that class out.",
    )


def spam() -> Scene:
    documents = {
        name: resource(f"words/{name.replace(' ', '-')}.txt").read_text("utf-8").splitlines()
        for name in ("not spam", "spam")
    }
    message = "You won a free pineapple lunch! Call now for your prize"
    return replace(
        scene_of_documents(documents, "Spam or not"),
        words=Words(message=message, pair=(1, 0), generated_class=1),
        story="Every word adds its own evidence to the log-odds, whatever the other words are. The "
        "spam words in this message outweigh the harmless ones.",
        exercise="Add harmless words until the message is not spam. Then undo, and slide λ to 0.",
        credit="Messages: model-written and model-labelled",
    )
