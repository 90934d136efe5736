"""A matrix shown as pixels."""

import io
import math
from collections.abc import Callable
from functools import cached_property
from importlib.util import find_spec
from typing import Any

import numpy as np
from markupsafe import Markup

from svd_lab.core.arrays import Array
from svd_lab.kit.html.markup import render_element
from svd_lab.kit.plots.subplot import Subplot

_HAS_PILLOW = find_spec("PIL") is not None  # the browser's Python has no Pillow, and needs no compression
_MIN_COMPRESSED_BYTES = 30_000
_MIN_SCALED_SIDE = 160  # pixels; the page draws a much smaller picture without smoothing
_MAX_MAGNIFICATION = 1.2  # of a reduced picture on screen
JPEG_QUALITY = 85


class Picture(Subplot):
    """An image.

    Parameters
    ----------
    title, description : str
        See `Plot`.
    pixels : ndarray, shape (height, width) or (height, width, 3)
        Values are rounded and clipped to 0 to 255.
    width, part
        See `Subplot`.
    """

    has_canvas = True
    is_square = True
    style_name = "picture"

    def __init__(
        self, title: str, description: str, pixels: Array, *, width: float = 1, part: str | None = None
    ) -> None:
        super().__init__(title, width=width, part=part)
        self.description = description
        if pixels.dtype != np.uint8:
            rounded = pixels + pixels.dtype.type(0.5)
            pixels = np.clip(rounded, 0, 255, out=rounded).astype(np.uint8)
        self.pixels = np.ascontiguousarray(pixels)
        self.shape = pixels.shape

    def render_content(self) -> Markup:
        canvas = render_element("div", class_="canvas", role="img", aria_label=self.description)
        height, width = self.shape[:2]
        return render_element("div", canvas, class_="surface", style=f"--aspect:{width}/{height}")

    def serialize_marks(self) -> dict[str, Any]:
        return {"kind": "picture", "shape": self.shape, "pixels": self.pixels}

    @property
    def compressible(self) -> bool:
        return _HAS_PILLOW and math.prod(self.shape) > _MIN_COMPRESSED_BYTES

    def choose_reduction(self, display_width: float) -> int:
        """Return the whole factor by which a moving picture can shrink, if it is `display_width` pixels on screen."""
        factor = min(self.shape[1] * _MAX_MAGNIFICATION / display_width, max(self.shape[:2]) / _MIN_SCALED_SIDE)
        return max(1, int(factor))

    def build_preview(self, display_width: float) -> "Picture":
        """Return the picture to send during a movement. A smaller one is returned if that saves computing."""
        return self

    def encode_image(self, *, exact: bool, quality: int = JPEG_QUALITY, scale: float = 1) -> dict[str, Any]:
        """Serialize the pixels as a PNG if `exact`, and otherwise as a JPEG of `quality`, resized by `scale` ≤ 1."""
        from PIL import Image

        image, encoded = Image.fromarray(self.pixels), io.BytesIO()
        if exact:
            image.save(encoded, "PNG", compress_level=1)
        else:
            scale = max(scale, _MIN_SCALED_SIDE / max(image.size))
            if scale < 1:
                width, height = (max(1, round(side * scale)) for side in image.size)
                image = image.resize((width, height), Image.Resampling.BOX, reducing_gap=1)
            image.save(encoded, "JPEG", quality=quality)
        shape = (image.height, image.width, *self.shape[2:])
        return {"kind": "picture", "shape": shape, "file": encoded.getvalue()}


class DeferredPicture(Picture):
    """A `Picture` whose pixels are computed when needed, and at a reduced size during a movement.

    Parameters
    ----------
    title, description, part
        See `Picture`.
    shape : tuple of int
        Of the pixels at full size.
    compute_pixels : callable
        Maps a whole factor to the contiguous uint8 pixels, reduced by it.
    """

    def __init__(
        self,
        title: str,
        description: str,
        shape: tuple[int, ...],
        compute_pixels: Callable[[int], Array],
        *,
        part: str | None = None,
    ) -> None:
        Subplot.__init__(self, title, part=part)
        self.description, self.shape, self._compute_pixels = description, shape, compute_pixels

    @cached_property
    def pixels(self) -> Array:  # type: ignore[override]
        return self._compute_pixels(1)

    def build_preview(self, display_width: float) -> Picture:
        factor = self.choose_reduction(display_width) if self.compressible else 1
        return self if factor == 1 else Picture(self.title, self.description, self._compute_pixels(factor))
