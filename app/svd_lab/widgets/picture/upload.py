"""A user's picture: its pixels at the working size, and the file that they were decoded from."""

import math
import sys
from dataclasses import dataclass

from svd_lab.core.arrays import Array

MAX_DOWNLOAD_PIXELS = 12_600_000  # admits a 4,096 x 3,072 photograph; one float64 plane of this size is 100 MB


@dataclass(frozen=True, eq=False)
class SourceFile:
    """An image file's bytes, and its size in pixels before scaling."""

    content: bytes
    filename: str
    width: int
    height: int


@dataclass(frozen=True, eq=False)
class UploadedPicture:
    """uint8 `pixels` at the working size. `file` is None under Pyodide, where Python receives only decoded pixels."""

    pixels: Array
    file: SourceFile | None


def read_upload(content: bytes, filename: str) -> UploadedPicture:
    """Decode an uploaded image. Raises ValueError if `content` is not one."""
    from svd_lab.inputs.picture import read_picture_bytes

    picture = read_picture_bytes(content, filename)
    picture.pixels.setflags(write=False)  # lets `FrameSerializer` skip its checksum
    if sys.platform == "emscripten":
        return UploadedPicture(picture.pixels, None)
    return UploadedPicture(
        picture.pixels, SourceFile(content, filename, picture.original_width, picture.original_height)
    )


def read_full_size(upload: UploadedPicture) -> Array:
    """Return the upload's uint8 pixels at the file's own size, scaled down only to fit MAX_DOWNLOAD_PIXELS."""
    from svd_lab.inputs.picture import read_picture_bytes

    file = upload.file
    if file is None or (file.height, file.width) == upload.pixels.shape[:2]:
        return upload.pixels
    scale = min(1.0, math.sqrt(MAX_DOWNLOAD_PIXELS / (file.width * file.height)))
    return read_picture_bytes(
        file.content, file.filename, longest_side=int(scale * max(file.width, file.height))
    ).pixels
