"""Reads a source into a table."""

from typing import Any

from svd_lab.inputs.model import NumericTable
from svd_lab.inputs.table import read_table_files
from svd_lab.inputs.upload import read_upload
from svd_lab.workbench.sources import Source


def read_source(source: Source, **options: Any) -> NumericTable:
    """Return what `read_table` gives for the files of `source`, without writing them to disk."""
    if len(source.files) == 1:
        return read_upload(source.content, source.name, **options)
    return read_table_files(source.files, **options)
