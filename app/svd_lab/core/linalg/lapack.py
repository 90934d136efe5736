"""LAPACK's drivers. This is the only module of `core` that imports scipy, which is absent under Pyodide."""

from functools import cache
from importlib.util import find_spec
from typing import Any

import numpy as np

from svd_lab.core.arrays import Array

HAS_SCIPY = find_spec("scipy") is not None
_MIN_CTYPES_SIZE = 20_000  # entries; a smaller SVD takes about a millisecond
_MAX_GIL_HOLDING_COUNT = 500  # values; above it numpy releases the GIL, and needs no second BLAS thread pool
_INTEGER_ARGUMENT = b", int *"


def compute_svd(matrix: Array, *, full: bool = False, vectors: bool = True) -> Any:
    """Return (u, s, vt) of a validated `matrix`, or s alone if `vectors` is False."""
    try:
        routine = _select_routine(matrix, full, vectors)
        if routine is not None:
            return _call_gesdd(routine, matrix, vectors)
        return np.linalg.svd(matrix, full_matrices=full) if vectors else np.linalg.svdvals(matrix)
    except np.linalg.LinAlgError:
        if not HAS_SCIPY:
            raise
        from scipy.linalg import svd

        return svd(matrix, full, vectors, lapack_driver="gesvd")  # slower, but converges where gesdd does not


def compute_symmetric_eigenvalues(matrix: Array) -> Array:
    """Return the eigenvalues of a real symmetric `matrix` as float64, ascending, to at least its dtype's precision.

    `np.linalg.eigvalsh` holds the GIL for up to 500 eigenvalues, and a ctypes call does not.
    """
    use_ctypes = HAS_SCIPY and matrix.size >= _MIN_CTYPES_SIZE and len(matrix) <= _MAX_GIL_HOLDING_COUNT
    routine = _load_routine("ssyev" if matrix.dtype == np.float32 else "dsyev") if use_ctypes else None
    if routine is None:
        return np.linalg.eigvalsh(matrix.astype(float, copy=False))
    scratch, size = matrix.astype(np.float32 if matrix.dtype == np.float32 else float), len(matrix)
    values = np.empty(size, scratch.dtype)
    _call_with_workspace(routine, (np.array(b"N"), np.array(b"L"), size, scratch, size, values), scratch.dtype)
    return values.astype(float)


def _select_routine(matrix: Array, full: bool, vectors: bool) -> Any:
    """Return the gesdd function pointer for `matrix`, or None to call gesdd through numpy.

    numpy computes in double precision only, and holds the GIL for up to 500 singular values without vectors;
    scipy.linalg.svd always holds it. On a server either would block every other session. A ctypes call releases it.
    """
    if not HAS_SCIPY or full or matrix.size < _MIN_CTYPES_SIZE:
        return None
    if matrix.dtype == np.float32:
        return _load_routine("sgesdd")
    return _load_routine("dgesdd") if matrix.dtype == np.float64 and not vectors else None


def _call_gesdd(routine: Any, matrix: Array, vectors: bool) -> Any:
    """Compute the thin SVD in the dtype of `matrix`, with the GIL released."""
    row_count, column_count = matrix.shape
    value_count, dtype = min(matrix.shape), matrix.dtype
    vector_count = value_count if vectors else 1
    scratch = np.array(matrix, order="F")
    u, vt = np.empty((row_count, vector_count), dtype, "F"), np.empty((vector_count, column_count), dtype, "F")
    s, job = np.empty(value_count, dtype), np.array(b"S" if vectors else b"N")
    arguments = (job, row_count, column_count, scratch, row_count, s, u, row_count, vt, vector_count)
    _call_with_workspace(routine, arguments, dtype, np.empty(8 * value_count, np.intc))
    return (u, s, vt) if vectors else s


def _call_with_workspace(routine: Any, arguments: tuple[Any, ...], dtype: Any, *integer_workspace: Array) -> None:
    """Call `routine(*arguments, work, lwork, *integer_workspace, info)` with the optimal workspace size."""
    info = np.zeros(1, np.intc)

    def call_routine(workspace: Array, workspace_size: int) -> None:
        values = (*arguments, workspace, workspace_size, *integer_workspace, info)
        arrays = [value if isinstance(value, np.ndarray) else np.array(value, np.intc) for value in values]
        routine(*(array.ctypes.data for array in arrays))

    optimal_size = np.empty(1, dtype)
    call_routine(optimal_size, -1)  # workspace query
    workspace_size = int(optimal_size[0] * 1.001) + 1  # float32 may have rounded the size down
    call_routine(np.empty(workspace_size, dtype), workspace_size)
    if info[0]:
        raise np.linalg.LinAlgError(f"LAPACK did not converge; got info = {info[0]}.")


@cache
def _load_routine(name: str) -> Any:
    """Return scipy's LAPACK routine `name`, or None unless scipy exports it with 32-bit integer arguments."""
    from ctypes import CFUNCTYPE, PYFUNCTYPE, c_char_p, c_void_p, py_object, pythonapi

    from scipy.linalg import cython_lapack

    capsule = getattr(cython_lapack, "__pyx_capi__", {}).get(name)
    if capsule is None:
        return None
    signature = PYFUNCTYPE(c_char_p, py_object)(("PyCapsule_GetName", pythonapi))(capsule)
    if _INTEGER_ARGUMENT not in signature:
        return None
    address = PYFUNCTYPE(c_void_p, py_object, c_char_p)(("PyCapsule_GetPointer", pythonapi))(capsule, signature)
    return CFUNCTYPE(None, *[c_void_p] * signature.count(b"*"))(address)
