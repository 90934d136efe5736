"""What is shipped to the browser follows from the imports."""

import pytest

from svd_lab.runtime import downloads
from svd_lab.runtime.build import list_import_groups
from svd_lab.runtime.dependencies import PACKAGE, find_source_files, list_widget_modules


def test_modules_that_are_imported_by_name_are_included():
    paths = set(find_source_files(["svd_lab.practice.problems.catalogue"]))
    assert set((PACKAGE / "practice/problems/kinds").glob("*.py")) <= paths


def test_other_widgets_are_excluded():
    paths = find_source_files(list_widget_modules(["ellipse"]))
    assert PACKAGE / "widgets/ellipse/widget.py" in paths
    assert PACKAGE / "widgets/picture/widget.py" not in paths


def test_the_widgets_standard_modules_are_in_the_first_tier():
    assert {"csv", "dataclasses", "pkgutil"} <= set(list_import_groups()["libraries"])


def test_offline_forbids_a_download(tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "get_cache_directory", lambda: tmp_path)
    monkeypatch.setattr(downloads, "run_tool", lambda *arguments: pytest.fail("A download was started."))
    with pytest.raises(downloads.OfflineError, match="--offline"):
        downloads.fetch_package(downloads.PYODIDE, print, offline=True)
