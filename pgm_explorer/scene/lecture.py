"""A document: scenes in order, each of which is a slide."""

from dataclasses import dataclass, replace

from pgm_explorer.scene.state import Scene
from pgm_explorer.scene.view import View

MOST_SLIDES = 200


@dataclass(frozen=True)
class Lecture:
    scenes: tuple[Scene, ...]
    place: int = 0  # of the one being looked at

    @classmethod
    def of(cls, content: "Scene | Lecture") -> "Lecture":
        return cls((content,)) if isinstance(content, Scene) else content

    @property
    def scene(self) -> Scene:
        return self.scenes[self.place]

    def with_scene(self, scene: Scene) -> "Lecture":
        """In place of the one being looked at."""
        return replace(
            self, scenes=(*self.scenes[: self.place], scene, *self.scenes[self.place + 1 :])
        )

    def at(self, place: int) -> "Lecture":
        return replace(self, place=min(max(place, 0), len(self.scenes) - 1))

    def same_work(self, other: "Lecture | None") -> bool:
        """Whether they differ at most in what is being looked at.

        Among several slides, what each one looks at is what it shows, and so is work too.
        """
        if other is None or len(self.scenes) != len(other.scenes):
            return False
        return all(
            a is b or (a.same_work(b) and (len(self.scenes) == 1 or _shown(a) == _shown(b)))
            for a, b in zip(self.scenes, other.scenes, strict=True)
        )


def _shown(scene: Scene) -> View:
    """Without the experiment, which follows the tab that the window has open."""
    return replace(scene.view, experiment="none")
