"""Frames as an animated GIF with one palette, so that no colour flickers."""

from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO

import numpy as np
from PIL import Image

from pgm_explorer.base.arrays import Integers, Pixels
from pgm_explorer.base.progress import Progress, part
from pgm_explorer.export.pages import Composition, Page
from pgm_explorer.export.render.printer import Printer
from pgm_explorer.export.settings import has_steps, slide_canvas
from pgm_explorer.figures.theme import channels

_COLOURS = 255  # the last index stands for "as in the frame before"
_SAMPLED_FRAMES = 4


def contents(composition: Composition, printer: Printer, progress: Progress) -> list[bytes]:
    """Return one animation, or a still picture for each step."""
    reels = (
        [[page] for page in composition.pages]
        if has_steps(composition.scene)
        else [composition.pages]
    )
    return [
        _gif(
            replace(composition, pages=pages),
            printer,
            part(progress, n / len(reels), (n + 1) / len(reels)),
        )
        for n, pages in enumerate(reels)
    ]


def _gif(composition: Composition, printer: Printer, progress: Progress) -> bytes:
    def bitmap(page: Page) -> Image.Image:
        return printer.bitmap(page.draw())

    pages = composition.pages
    classes = composition.scene.classes
    theme = slide_canvas(composition.scene).theme
    # Quantising must not change the theme's colours.
    exact = [theme.background, theme.ink, theme.muted, theme.faint, theme.accent]
    exact += [*theme.colours(classes), *theme.strong(classes), *theme.tints(classes)]
    sampled = np.unique(np.linspace(0, len(pages) - 1, _SAMPLED_FRAMES).round().astype(int))
    early = {index: bitmap(pages[index]) for index in sampled.tolist()}
    palette = _Palette(list(early.values()), exact)
    frames = []
    for index, page in enumerate(pages):
        progress(0.9 * index / len(pages))
        frames.append(palette.indexed(early.pop(index) if index in early else bitmap(page)))
    order = [*range(len(pages)), *(range(len(pages) - 2, 0, -1) if composition.plays_back else ())]

    def changes(place: int) -> Image.Image:
        progress(0.9 + 0.1 * place / len(order))
        frame = frames[order[place]]
        if place:
            frame = np.where(frame == frames[order[place - 1]], np.uint8(_COLOURS), frame)
        return palette.image(frame)

    stream = BytesIO()
    changes(0).save(
        stream,
        "GIF",
        save_all=True,
        append_images=map(changes, range(1, len(order))),
        duration=[round(1000 * pages[index].seconds) for index in order],
        loop=0,
        palette=palette.table,
        transparency=_COLOURS,
        disposal=1,
        optimize=False,
    )
    return stream.getvalue()


class _Palette:
    """An exact colour lookup. Pillow's is approximate, and would tint a white page."""

    def __init__(self, samples: Sequence[Image.Image], exact: Sequence[str]) -> None:
        kept = [tuple(channels(colour)) for colour in dict.fromkeys(exact)]
        codes, counts = np.unique([_codes(sample) for sample in samples], return_counts=True)
        # Flat areas count for less than their size, or edges and ramps would get few colours.
        weighted = _channels(codes.repeat(np.sqrt(counts).astype(int))).astype(np.uint8)
        reduced = Image.fromarray(weighted[None]).quantize(_COLOURS - len(kept))
        quantised = np.reshape(reduced.getpalette() or [], (-1, 3)).tolist()
        self._colours = np.array(list(dict.fromkeys([*kept, *map(tuple, quantised)]))[:_COLOURS])
        self.table = self._colours.astype(np.uint8).tobytes().ljust(3 * 256, b"\0")
        self._nearest = np.full(2**24, _COLOURS, np.uint8)

    def indexed(self, image: Image.Image) -> Pixels:
        codes = _codes(image)
        new = np.unique(codes[self._nearest[codes] == _COLOURS])
        colours = self._colours.astype(float)
        for batch in np.array_split(new, len(new) // 8192 + 1):
            distances = (colours**2).sum(axis=1) - 2 * _channels(batch) @ colours.T
            self._nearest[batch] = distances.argmin(axis=1)
        return self._nearest[codes]

    def image(self, indices: Pixels) -> Image.Image:
        image = Image.fromarray(indices)
        image.putpalette(self.table)
        return image


def _codes(image: Image.Image) -> Integers:
    """Pack each pixel's colour into one integer."""
    return np.asarray(image.convert("RGBX")).view("<i4")[..., 0] & 0xFFFFFF


def _channels(codes: Integers) -> Integers:
    return codes[:, None] >> np.array([0, 8, 16]) & 0xFF
