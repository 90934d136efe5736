"""Serializes a widget's successive frames, omitting the canvases that the page already has."""

import math
import pickle
import zlib
from typing import Any

from svd_lab.core.arrays import Array
from svd_lab.kit.frame import Frame
from svd_lab.kit.plots.picture import Picture
from svd_lab.kit.protocol.picture_encoder import PictureEncoder

_MIN_PICTURE_SHARE = 0.5  # of a byte budget, however large the HTML and the plots are


class FrameSerializer:
    def __init__(self) -> None:
        self._checksums: dict[int, int] = {}  # by canvas index
        self._frozen_pixels: dict[int, tuple[Array, int]] = {}  # each read-only picture on show, and its checksum
        self._lossy_indices: set[int] = set()  # canvases whose last picture was a JPEG
        self._picture_encoder = PictureEncoder()

    def serialize_frame(
        self, frame: Frame, *, lossless: bool, byte_budget: float | None = None, picture_width: float | None = None
    ) -> dict[str, Any]:
        """Return the reply for `frame`. Unless `lossless`, its pictures fit `byte_budget` and `picture_width`."""
        canvases = [subplot for subplot in frame.subplots if subplot.has_canvas]
        self._checksums = {index: checksum for index, checksum in self._checksums.items() if index < len(canvases)}
        self._frozen_pixels = {index: entry for index, entry in self._frozen_pixels.items() if index < len(canvases)}
        self._lossy_indices &= self._checksums.keys()
        drawings: list[dict[str, Any] | None] = [None] * len(canvases)
        lossy_pictures, display_width = {}, picture_width or math.inf
        for index, subplot in enumerate(canvases):
            if not isinstance(subplot, Picture):
                marks = subplot.serialize_marks()
                if self._record_change(index, zlib.crc32(pickle.dumps(marks)), lossless):
                    drawings[index] = marks
                continue
            preview = subplot.build_preview(display_width)
            if not self._record_change(index, self._compute_checksum(index, preview.pixels), lossless):
                continue
            if not subplot.compressible:
                drawings[index] = subplot.serialize_marks()
            elif lossless:
                drawings[index] = subplot.encode_image(exact=True)
            else:
                lossy_pictures[index] = preview
        self._lossy_indices.update(lossy_pictures)
        reply = {
            "html": frame.render_html(),
            "drawings": drawings,
            "inactive": list(frame.inactive),
            "limits": {name: [str(limit) for limit in limits] for name, limits in frame.limits.items()},
            "achieved": list(frame.achieved),
            "more": frame.progress < 1,
            "rough": bool(self._lossy_indices),
        }
        picture_budget = math.inf
        if lossy_pictures and byte_budget is not None:
            picture_budget = max(byte_budget - len(pickle.dumps(reply)), _MIN_PICTURE_SHARE * byte_budget)
        encoded_pictures = self._picture_encoder.encode_pictures(
            list(lossy_pictures.values()), picture_budget, display_width
        )
        for index, drawing in zip(lossy_pictures, encoded_pictures, strict=True):
            drawings[index] = drawing
        return reply

    def _record_change(self, index: int, checksum: int, lossless: bool) -> bool:
        """Record that canvas `index` will show the content with `checksum`, and return whether that must be sent."""
        if self._checksums.get(index) == checksum and not (lossless and index in self._lossy_indices):
            return False
        self._checksums[index] = checksum
        self._lossy_indices.discard(index)
        return True

    def _compute_checksum(self, index: int, pixels: Array) -> int:
        previous_pixels, checksum = self._frozen_pixels.pop(index, (None, 0))
        if pixels is not previous_pixels:
            checksum = zlib.crc32(pixels.data)
        if not pixels.flags.writeable:
            self._frozen_pixels[index] = pixels, checksum
        return checksum
