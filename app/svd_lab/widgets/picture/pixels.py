"""From a picture's factors to 8-bit pixels, one colour plane at a time."""

import sys
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from svd_lab.core.approximation.pictures import FactoredPicture, split_colour_planes
from svd_lab.core.approximation.running_truncation import RunningTruncation
from svd_lab.core.approximation.truncation import truncate
from svd_lab.core.arrays import Array

SLOW_PRODUCTS = sys.platform == "emscripten"  # with a native BLAS, recomputing the product is fast and needs no cache
MID_GREY = 128
RESIDUAL_GAIN = 2
TERM_RMS = 38  # grey levels


def create_truncators(picture: FactoredPicture) -> list[Callable[[int], Array]]:
    """Return one function per colour plane that maps a rank to the plane's m x n truncation."""
    return [
        RunningTruncation(plane).compute_truncation if SLOW_PRODUCTS else partial(truncate, plane)
        for plane in picture.planes
    ]


def compute_reduced_planes(picture: FactoredPicture, rank: int, factor: int) -> list[Array]:
    """Return the means of each plane's truncation over squares of side `factor`, from the means of its vectors."""

    def average_blocks(vectors: Array) -> Array:
        size = min(factor, vectors.shape[1])
        stop = vectors.shape[1] // size * size
        return np.add.reduce([vectors[:, offset:stop:size] for offset in range(size)]) / size

    return [
        (average_blocks(plane.u.T[:rank]).T * plane.s[:rank]) @ average_blocks(plane.vt[:rank])
        for plane in picture.planes
    ]


def convert_to_pixels(planes: Sequence[Array], *, clip: bool) -> Array:
    """Stack m x n `planes` into uint8 pixels. Values outside 0 to 255 saturate if `clip`, else wrap modulo 256."""
    pixels = np.empty((*planes[0].shape, len(planes)), np.uint8)
    scratch = np.empty_like(planes[0])
    for plane, target in zip(planes, np.moveaxis(pixels, 2, 0), strict=True):
        np.add(plane, 0.5, out=scratch)
        target[:] = np.clip(scratch, 0, 255, out=scratch) if clip else np.floor(scratch).astype(np.int32)
    return pixels if len(planes) > 1 else pixels[..., 0]


def render_residual(picture: FactoredPicture, planes: Sequence[Array], stride: int) -> Array:
    """Return `picture` minus `planes` as uint8 pixels offset by MID_GREY, subsampled by `stride`."""
    pairs = zip(split_colour_planes(picture.pixels), planes, strict=True)
    residuals = (original[::stride, ::stride] - kept[::stride, ::stride] for original, kept in pairs)
    return convert_to_pixels([MID_GREY + RESIDUAL_GAIN * residual for residual in residuals], clip=True)


def is_zero_term(picture: FactoredPicture, rank: int) -> bool:
    """Return whether singular value number `rank` (from 1) is zero to within float32 rounding error."""
    return bool(picture.sizes[rank - 1] <= 1e-6 * picture.sizes[0])


def render_term(picture: FactoredPicture, rank: int, stride: int) -> Array:
    """Return rank-one term number `rank` as uint8 pixels at a fixed RMS contrast; flat if it is rounding error."""
    index, size = rank - 1, float(picture.sizes[rank - 1])
    gain = 0 if is_zero_term(picture, rank) else TERM_RMS * picture.pixels.size**0.5 / size
    columns = (plane.u[::stride, index] * (plane.s[index] * gain) for plane in picture.planes)
    rows = (plane.vt[index, ::stride] for plane in picture.planes)
    return convert_to_pixels([MID_GREY + np.outer(u, v) for u, v in zip(columns, rows, strict=True)], clip=True)


def compute_overflow_fraction(planes: Sequence[Array]) -> float:
    """Return the fraction of the values in `planes` that round to a number outside 0 to 255."""
    return float(np.mean([np.mean((plane < -0.5) | (plane >= 255.5)) for plane in planes]))
