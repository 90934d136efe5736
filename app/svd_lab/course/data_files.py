"""An author's own files, as the values of a figure's options."""

import codecs
import io
import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from svd_lab.kit import Numbers, Widget
from svd_lab.notation.matrix_text import parse_matrix
from svd_lab.widgets._table_widget import TableWidget
from svd_lab.widgets.calculator.fields import MatrixText

_ARRAY_SUFFIXES = (".csv", ".tsv", ".txt", ".npy")
_MAX_ARRAY_FILE_BYTES = 2**16


def is_array_option(widget_class: type[Widget], name: str, text: str) -> bool:
    """Return whether the field `name` holds a matrix or a vector, and `text` is a filename."""
    is_array_field = isinstance(widget_class.get_fields().get(name), Numbers | MatrixText)
    return is_array_field and text.lower().endswith(_ARRAY_SUFFIXES)


def read_array_option(widget_class: type[Widget], name: str, path: Path) -> str:
    """Return the array at `path`, serialized for the field `name`. Raises ValueError if it is not a small matrix."""
    if path.stat().st_size > _MAX_ARRAY_FILE_BYTES:
        raise ValueError(f"{name} takes a small matrix, and this file is over {_MAX_ARRAY_FILE_BYTES:,} bytes.")
    content, field = path.read_bytes(), widget_class.get_fields()[name]
    if path.suffix.lower() == ".npy":
        text = _convert_npy_to_text(content)
    else:
        is_utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        text = "\n".join(content.decode("utf-16" if is_utf16 else "utf-8-sig").strip().splitlines())
    if isinstance(field, MatrixText):
        parse_matrix(text)
        return text
    matrix = parse_matrix(text, max_size=field.length).values
    if np.iscomplexobj(matrix):
        raise ValueError(f"{name} must be real.")
    if field.columns and min(matrix.shape) > 1 and matrix.shape[1] != field.columns:
        raise ValueError(f"{name} must have {field.columns} columns; got {matrix.shape[1]}.")
    return field.serialize_value(matrix.ravel())


def read_upload_option(
    widget_class: type[Widget], name: str, path: Path, options: Mapping[str, str]
) -> tuple[Any, dict[str, str]]:
    """Read `path` for the upload field `name`, with those of `options` that control the reading.

    Return the field's value, and the serialized values that the file changes. Raises ValueError if the file is
    rejected, or raises a question.
    """
    reader_fields = widget_class.option_fields if issubclass(widget_class, TableWidget) else ()
    model = widget_class(**{key: text for key, text in options.items() if key in reader_fields})
    previous_values = model.serialize_values()
    model.load_upload(name, path.read_bytes(), path.name)
    upload = getattr(model, name)
    if isinstance(model, TableWidget):
        if question := model.pending_question:
            plans = [f"{json.dumps(answer.options)} ({answer.label})" for answer in question.alternatives]
            raise ValueError(question.message + (f" Set :plan: to {' or '.join(plans)}." if plans else ""))
        upload = replace(upload, plan=None)  # the plan holds the whole file, and lets a reader open its other sheets
    return upload, {key: text for key, text in model.serialize_values().items() if text != previous_values[key]}


def _convert_npy_to_text(content: bytes) -> str:
    array = np.lib.format.read_array(io.BytesIO(content), allow_pickle=False)
    if array.ndim not in {1, 2} or array.dtype.kind not in "iuf":
        raise ValueError(f"The array must be a real vector or matrix; got shape {array.shape} and dtype {array.dtype}.")
    rows = array.reshape(len(array), -1).tolist()
    return "; ".join(" ".join(repr(entry).removesuffix(".0") for entry in row) for row in rows)
