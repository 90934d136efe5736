"""Carries an author's parsed files from the exporter to the browser's Python, which has no table or image reader.

The format is an .npz archive without pickles. Its entry `structure` is JSON, which names the other entries.
"""

import dataclasses
import io
import json
from collections.abc import Mapping
from importlib import import_module
from typing import Any

import numpy as np


def serialize_uploads(uploads: Mapping[str, Any], omitted_types: tuple[type, ...] = ()) -> bytes:
    """Serialize the values of upload fields. An instance of one of `omitted_types` becomes None.

    Raises TypeError unless each value is made of dataclasses, tuples, arrays and JSON scalars.
    """
    arrays: dict[str, Any] = {}

    def encode_value(value: Any) -> Any:
        if isinstance(value, omitted_types):
            return None
        if isinstance(value, np.ndarray | np.generic):
            name = f"array{len(arrays)}"
            arrays[name] = value
            return {"array": name}
        if isinstance(value, tuple):
            return [encode_value(item) for item in value]
        if dataclasses.is_dataclass(value):
            fields = {field.name: encode_value(getattr(value, field.name)) for field in dataclasses.fields(value)}
            return {"module": type(value).__module__, "class": type(value).__name__, "fields": fields}
        if value is None or isinstance(value, str | int | float):
            return value
        raise TypeError(f"Cannot serialize an upload that holds a value of type {type(value).__name__}.")

    structure = json.dumps({name: encode_value(value) for name, value in uploads.items()})
    buffer = io.BytesIO()
    np.savez_compressed(buffer, allow_pickle=False, structure=structure, **arrays)
    return buffer.getvalue()


def parse_uploads(content: bytes) -> dict[str, Any]:
    """Invert `serialize_uploads`. Raises ValueError if `content` names a class that is not a dataclass of svd_lab."""
    arrays = np.load(io.BytesIO(content), allow_pickle=False)

    def decode_value(value: Any) -> Any:
        if isinstance(value, list):
            return tuple(decode_value(item) for item in value)
        if not isinstance(value, dict):
            return value
        if "array" in value:
            return arrays[value["array"]][()]
        fields = {name: decode_value(item) for name, item in value["fields"].items()}
        return _import_dataclass(value["module"], value["class"])(**fields)

    return {name: decode_value(value) for name, value in json.loads(arrays["structure"].item()).items()}


def _import_dataclass(module_name: str, class_name: str) -> Any:
    member = getattr(import_module(module_name), class_name) if module_name.startswith("svd_lab.") else None
    if not dataclasses.is_dataclass(member):
        raise ValueError(f"An upload may hold only dataclasses of svd_lab; got {module_name}.{class_name}.")
    return member
