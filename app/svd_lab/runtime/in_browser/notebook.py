"""Writes a scratchpad as one Jupyter notebook, which needs only numpy."""

import base64
import io
import json
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from svd_lab import plotting

_SETUP_CODE = """\
# Setup: the figure's arrays, your files, and svd_lab.plotting if SVD Lab is not installed.
import base64, importlib.util, io, pathlib, sys, types, zlib
import numpy as np

def _decode_base64(text):
    return zlib.decompress(base64.b64decode(text))

if "svd_lab.plotting" not in sys.modules and not importlib.util.find_spec("svd_lab"):
    sys.modules["svd_lab.plotting"] = types.ModuleType("svd_lab.plotting")
    exec({plotting_source!r}, vars(sys.modules["svd_lab.plotting"]))

for _name, _text in {files!r}.items():
    if not pathlib.Path(_name).exists():
        pathlib.Path(_name).write_bytes(_decode_base64(_text))
    elif pathlib.Path(_name).read_bytes() != _decode_base64(_text):
        print(f"Using the {{_name}} that is already here, which differs from the one in this notebook.")

_arrays = np.load(io.BytesIO(_decode_base64({archive!r})))
"""


def build_notebook(title: str, code: str, archive: bytes, files: Mapping[str, bytes]) -> str:
    """Return nbformat 4 JSON: a title, a collapsed cell that restores the .npz `archive` and `files`, and `code`."""
    setup_code = _SETUP_CODE.format(
        plotting_source=Path(plotting.__file__).read_text(encoding="utf-8"),
        files={name: _encode_bytes(content) for name, content in files.items()},
        archive=_encode_bytes(archive),
    )
    names = np.load(io.BytesIO(archive)).files
    setup_code += "".join(f"{name} = _arrays[{name!r}][()]\n" for name in names)
    introduction = f"# {title}\n\nFrom SVD Lab. The first cell defines {', '.join(f'`{name}`' for name in names)}."
    code_cell: dict[str, Any] = {"cell_type": "code", "execution_count": None, "outputs": []}
    cells = [
        {"id": "title", "cell_type": "markdown", "metadata": {}, "source": introduction},
        {"id": "setup", **code_cell, "metadata": {"jupyter": {"source_hidden": True}}, "source": setup_code},
        {"id": "code", **code_cell, "metadata": {}, "source": code},
    ]
    metadata = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    return json.dumps({"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": cells}, indent=1)


def _encode_bytes(content: bytes) -> str:
    return base64.b64encode(zlib.compress(content, 1)).decode()
