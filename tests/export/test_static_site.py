"""What `svd-lab export` writes, and what it refuses to touch."""

import json
from dataclasses import replace

import pytest

from svd_lab.cli import main
from svd_lab.export import static_site
from svd_lab.export.static_site import export_site
from svd_lab.runtime import downloads


def read_files(root):
    return {file.relative_to(root).as_posix(): file.read_bytes() for file in root.rglob("*") if file.is_file()}


@pytest.fixture
def output_directory(tmp_path, monkeypatch):
    """A target for exports that leave Pyodide itself out."""
    (tmp_path / "runtime/python").mkdir(parents=True)
    monkeypatch.setattr(static_site, "get_runtime_directory", lambda report: tmp_path / "runtime")
    return tmp_path / "out"


def test_only_takes_just_the_pages_and_data_needed(output_directory):
    assert main(["export", str(output_directory), "--only", "eigen-vs-singular,embed/yield-curve"]) == 0
    files = read_files(output_directory)
    pages = {name.removesuffix("/index.html") for name in files if name.endswith("/index.html")}
    assert {page for page in pages if page.startswith(("lessons/", "embed/"))} == {
        "lessons/eigen-vs-singular",
        "embed/practice",
        "embed/spectra",
        "embed/yield-curve",
    }
    manifest = json.loads(files["python/manifest.json"])
    assert {name for name in files if name.startswith("python/data/")} == {
        f"python/{manifest['data/treasury.npz']['filename']}",
        "python/data/treasury.NOTICE.txt",
    }
    assert b"lessons/rotate-stretch-rotate" not in files["lessons/eigen-vs-singular/index.html"]
    assert {"licences/bokeh/LICENSE.txt", "licences/pyodide.txt"} <= files.keys()


def test_own_lessons_are_exported(output_directory, tmp_path):
    (tmp_path / "week-1.md").write_text("# Week 1\n\n```{widget} ellipse\n```\n")
    export_site(output_directory, lessons_directory=tmp_path, only=["week-1"])
    assert {"lessons/week-1/index.html", "lessons/week-1/first-frame-ellipse.bin"} <= read_files(
        output_directory
    ).keys()


def test_only_takes_a_deck_without_its_lessons(output_directory, tmp_path):
    (tmp_path / "slides").mkdir()
    (tmp_path / "shears.md").write_text("# Shears\n\n```{widget} ellipse\n```\n")
    (tmp_path / "slides/one.md").write_text("# One\n## A\n:::{use} figure\n:lesson: shears\n:::\n")
    (tmp_path / "slides/two.md").write_text("# Two\n")
    export_site(output_directory, lessons_directory=tmp_path, only=["slides/one"])
    names = {name for name in read_files(output_directory) if name.startswith(("slides/", "lessons/"))}
    assert names == {"slides/index.html", "slides/one/index.html", "slides/one/first-frame-ellipse.bin"}


def test_only_includes_the_data_that_snippets_import(output_directory, tmp_path):
    (tmp_path / "week-1.md").write_text("# Week 1\n\n```python\nfrom svd_lab.data import (\n    vix,\n)\n```\n")
    export_site(output_directory, lessons_directory=tmp_path, only=["week-1"])
    manifest = json.loads((output_directory / "python/manifest.json").read_bytes())
    assert [name for name in manifest if name.startswith("data/")] == ["data/vix.npz"]


def test_an_export_replaces_an_earlier_one_unless_it_fails(output_directory, monkeypatch):
    export_site(output_directory, only=["spectra"])
    export_site(output_directory, only=["ellipse"], replace=True)
    earlier = read_files(output_directory)
    assert "embed/ellipse/index.html" in earlier and "embed/spectra/index.html" not in earlier

    def raise_disk_full(site, path):
        raise OSError("No space left on device")

    monkeypatch.setattr(static_site, "iter_page_files", raise_disk_full)
    with pytest.raises(ValueError, match="No space left"):
        export_site(output_directory, only=["spectra"], replace=True)
    assert read_files(output_directory) == earlier
    assert {each.name for each in output_directory.parent.iterdir()} == {"out", "runtime"}


@pytest.mark.parametrize("exported_before", [False, True])
def test_files_that_it_did_not_write_are_never_lost(output_directory, capsys, exported_before):
    output_directory.mkdir()
    if exported_before:
        export_site(output_directory, only=["ellipse"])
    (output_directory / "marks.csv").write_text("mine")
    before = read_files(output_directory)
    assert main(["export", str(output_directory), "--only", "ellipse"]) == 1
    assert " not write" in capsys.readouterr().err.replace("written", "write")
    assert read_files(output_directory) == before


def test_pages_and_edits_of_an_earlier_export_are_kept_unless_replace_is_given(output_directory):
    export_site(output_directory, only=["spectra"])
    with pytest.raises(ValueError, match="such as embed/spectra"):
        export_site(output_directory, only=["ellipse"])
    export_site(output_directory, only=["ellipse", "spectra"])
    (output_directory / "index.html").write_text("edited")
    with pytest.raises(ValueError, match=r"index\.html was edited"):
        export_site(output_directory, only=["ellipse", "spectra"])
    assert (output_directory / "index.html").read_text() == "edited"
    assert main(["export", str(output_directory), "--only", "ellipse", "--replace"]) == 0
    assert "embed/spectra/index.html" not in read_files(output_directory)


def test_an_unknown_name_is_refused(output_directory):
    with pytest.raises(ValueError, match="“elipse” is neither"):
        export_site(output_directory, only=["elipse"])
    assert not output_directory.exists()


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (("false",), "a connection to its package registry"),
        (("touch", *downloads.NUMPY.filenames), "expected hash"),
    ],
)
def test_a_download_that_fails_says_what_to_do_and_is_not_kept(tmp_path, monkeypatch, command, message):
    monkeypatch.setattr(downloads, "get_cache_directory", lambda: tmp_path)
    with pytest.raises(ValueError, match=message):
        downloads.fetch_package(replace(downloads.NUMPY, command=command), print)
    assert list(tmp_path.iterdir()) == []
