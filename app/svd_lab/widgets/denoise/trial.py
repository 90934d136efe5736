"""A known matrix plus seeded Gaussian noise, with its SVD and its truncation errors."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from svd_lab.core import denoising
from svd_lab.core.approximation.pictures import downsample_matrix
from svd_lab.core.arrays import Array
from svd_lab.core.linalg.decomposition import SVD, singular_values, svd
from svd_lab.data import photos
from svd_lab.data.ripples import SIZE, ripples

SHAPE = SIZE, SIZE
MID_GREY = 128


@dataclass(frozen=True, eq=False)
class DenoisingTrial:
    """An n x n `truth` and its singular values, with the noisy matrix and its SVD."""

    truth: Array
    true_values: Array
    noisy: Array
    factors: SVD
    errors: Array  # RMS error against `truth` at each rank from 0


@cache
def _load_truth(signal: str) -> tuple[Array, Array]:
    if signal == "photo":
        truth = downsample_matrix(photos.load("camera").pixels, 2) - MID_GREY
    else:
        truth = ripples() if signal == "ripples" else np.zeros(SHAPE)
    return truth, singular_values(truth)


@cache
def _sample_unit_noise() -> Array:
    return np.random.default_rng(0).normal(size=SHAPE)


def run_trial(signal: str, noise: int) -> DenoisingTrial:
    """Add Gaussian noise of standard deviation `noise` to the matrix named `signal`, and decompose the sum."""
    truth, true_values = _load_truth(signal)
    noisy = truth + noise * _sample_unit_noise()
    factors = svd(noisy)
    return DenoisingTrial(truth, true_values, noisy, factors, denoising.errors_against(truth, factors))
