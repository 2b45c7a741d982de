"""A document: scenes in order, each of which is a slide."""

from dataclasses import dataclass, replace

from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.view import Tabs, View

MOST_SLIDES = 200


@dataclass(frozen=True)
class Lecture:
    scenes: tuple[Scene, ...]
    place: int = 0  # the index of the current slide

    @classmethod
    def of(cls, content: "Scene | Lecture") -> "Lecture":
        return cls((content,)) if isinstance(content, Scene) else content

    @property
    def scene(self) -> Scene:
        return self.scenes[self.place]

    def with_scene(self, scene: Scene) -> "Lecture":
        """Return the lecture with this scene as its current slide."""
        return replace(
            self, scenes=(*self.scenes[: self.place], scene, *self.scenes[self.place + 1 :])
        )

    def at(self, place: int) -> "Lecture":
        return replace(self, place=min(max(place, 0), len(self.scenes) - 1))

    def with_edits_of(self, copy: "Lecture") -> "Lecture":
        """Return `copy`, with this lecture's own slide wherever the copy only changed the view."""
        if len(self.scenes) != len(copy.scenes):
            return copy
        pairs = zip(self.scenes, copy.scenes, strict=True)
        scenes = tuple(old if old is new or old.same_work(new) else new for old, new in pairs)
        return Lecture(scenes, copy.place)

    def same_work(self, other: "Lecture | None") -> bool:
        """Return whether the two lectures differ at most in their views.

        If there are several slides, a view decides what its slide shows, so it must match too.
        """
        if other is None or len(self.scenes) != len(other.scenes):
            return False
        return all(
            a is b or (a.same_work(b) and (len(self.scenes) == 1 or _shown(a) == _shown(b)))
            for a, b in zip(self.scenes, other.scenes, strict=True)
        )


def _shown(scene: Scene) -> View:
    """Return the part of the view that appears on the slide.

    The rest follows the window's open tab, and so changes whenever another slide is chosen.
    """
    tabs = Tabs(pair=scene.view.tabs.pair, document=scene.view.tabs.document)
    return replace(scene.view, experiment="none", tabs=tabs)
