"""Chooses the JPEG quality and scale at which a moving frame's pictures fit a number of bytes."""

import math
from collections.abc import Sequence
from typing import Any

from svd_lab.kit.plots.picture import JPEG_QUALITY, Picture

# (quality, scale), from the most bytes to the fewest. Lower qualities show blocks that look like low-rank artefacts.
LEVELS = ((JPEG_QUALITY, 1), (70, 1), (50, 1), (55, 0.7), (55, 0.5), (50, 0.35), (45, 0.25))
_UPGRADE_FRACTION = 0.5  # of the budget; a level has less than twice the bytes of the next, so levels do not alternate


class PictureEncoder:
    """Starts from the previous frame's level, so that most frames are encoded once."""

    def __init__(self) -> None:
        self._level_index = 0

    def encode_pictures(
        self, pictures: Sequence[Picture], byte_budget: float, display_width: float = math.inf
    ) -> list[dict[str, Any]]:
        """Return a JPEG drawing for each picture, of at most `byte_budget` bytes in all, or else at the last level.

        A picture with about twice the pixels of `display_width`, or more, is reduced by a whole factor.
        """
        if not pictures:
            return []
        drawings, byte_count = self._encode_at_level(pictures, display_width)
        while self._level_index > 0 and byte_count < _UPGRADE_FRACTION * byte_budget:
            self._level_index -= 1
            drawings, byte_count = self._encode_at_level(pictures, display_width)
        while self._level_index < len(LEVELS) - 1 and byte_count > byte_budget:
            self._level_index += 1
            drawings, byte_count = self._encode_at_level(pictures, display_width)
        return drawings

    def _encode_at_level(self, pictures: Sequence[Picture], display_width: float) -> tuple[list[dict[str, Any]], int]:
        quality, scale = LEVELS[self._level_index]
        drawings = [
            picture.encode_image(
                exact=False, quality=quality, scale=min(scale, 1 / picture.choose_reduction(display_width))
            )
            for picture in pictures
        ]
        return drawings, sum(len(drawing["file"]) for drawing in drawings)
