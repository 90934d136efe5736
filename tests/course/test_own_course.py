"""course.yaml, a teacher's data files, `init` and `check`."""

import io
import re

import numpy as np
import pytest

from svd_lab.cli import main
from svd_lab.course.site import load_site
from svd_lab.export.contents import iter_page_files
from svd_lab.runtime.in_browser.upload_format import parse_uploads


def write_files(directory, contents_by_name):
    for name, content in contents_by_name.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def encode_npy(array):
    buffer = io.BytesIO()
    np.save(buffer, array)
    return buffer.getvalue()


def test_course_file_sets_the_title_and_order_and_keeps_the_progress_id(tmp_path):
    write_files(tmp_path, {"Week 1.md": "# One\n{doc}`later`", "later.md": "---\nterms:\n  SECRET: x\n---\n# Later"})
    original_id = load_site(tmp_path).course.id
    source = "title: 18.06 <b>\nlessons:\n  - Week 1.md\n  - part: Data\n    lessons: [pca]\n"
    write_files(tmp_path, {"course.yaml": source.replace("\n", "\r\n").encode("utf-8-sig")})
    site = load_site(tmp_path)
    lessons = site.course.lessons.values()
    assert [(each.slug, each.number, each.part) for each in lessons] == [("week-1", 1, ""), ("pca", 2, "Data")]
    assert site.course.id == original_id
    assert "<h1>18.06 &lt;b&gt;</h1>" in site.get_page("").render_html()
    assert "lessons/later" not in site.page_paths and "SECRET" not in site.get_page("glossary").render_html()
    assert "  later.md (not listed in course.yaml)" in site.describe_contents()


def test_only_a_course_file_adds_the_built_in_glossary(tmp_path):
    write_files(tmp_path, {"a.md": "---\nterms:\n  rank: My own.\n---\n# A\n{term}`singular values` {term}`rank`"})
    with pytest.raises(ValueError, match="No lesson defines"):
        load_site(tmp_path)
    write_files(tmp_path, {"course.yaml": "title: T"})
    site = load_site(tmp_path)
    html, glossary = (site.get_page(path).render_html() for path in ("lessons/a", "glossary"))
    assert "glossary#singular-value" in html and 'title="My own."' in html
    assert 'id="singular-value"' in glossary and re.findall(r"lessons/([\w-]+)", glossary) == ["a"]


def test_an_own_lesson_hides_its_built_in_namesake_even_as_a_draft(tmp_path):
    draft = "---\ndraft: true\n---\n# SECRET"
    write_files(tmp_path, {"course.yaml": "lessons: [pca, limits]", "pca.md": "# Mine", "limits.md": draft})
    assert [lesson.title for lesson in load_site(tmp_path).course.lessons.values()] == ["Mine"]


@pytest.mark.parametrize(
    ("source", "line", "expected_message"),
    [
        ("title: T\nlessons:\n  - pca\n  - image-compresion\n", 4, "Did you mean “image-compression”"),
        ("lessons:\n  - pca\n  - pca\n", 3, "listed twice"),
        ("title: T\nlesons: [pca]\n", 2, "Did you mean “lessons”"),
        ("lessons: [pca]\ntitle: a: b\n", 2, "Invalid YAML"),
        ("lessons:\n\t- pca\n", 2, "Indent with spaces"),
        ("title: T\nlessons: pca\n", 2, "must be a list"),
        ("lessons:\n  - part: One\n", 2, "needs both"),
        ("lessons: [pca]\nlessons: [limits]\n", 2, "used twice"),
        ("- pca\n", 1, "key: value"),
        ("title: T\n", 1, "no lessons"),
        ("lessons: [pca]\ntitle: Café".encode("cp1252"), 2, "UTF-8"),
    ],
)
def test_a_course_file_error_has_its_line(tmp_path, source, line, expected_message):
    write_files(tmp_path, {"course.yaml": source})
    with pytest.raises(ValueError, match=rf"course\.yaml:{line}: .*{expected_message}"):
        load_site(tmp_path)


@pytest.mark.parametrize(
    ("filename", "content"),
    [
        ("a.csv", "3,0\r\n0,4\r\n0,0\r\n".encode("utf-8-sig")),
        ("a.txt", "3\t0\n0\t4\n0\t0".encode("utf-16")),
        ("a.npy", encode_npy([[3.0, 0], [0, 4], [0, 0]])),
    ],
)
def test_a_matrix_option_reads_a_file(tmp_path, filename, content):
    figures = "".join(f"```{{widget}} {name}\n:matrix: {filename}\n```\n" for name in ("calculator", "gram-matrix"))
    write_files(tmp_path, {"a.md": f"# A\n{figures}", filename: content})
    page = load_site(tmp_path).get_page("lessons/a")
    assert 'name="sigma1" data-value="4.0"' in page.render_html()
    assert page.placements["gram-matrix"].values["matrix"] == "3,0,0,4,0,0"


def test_only_named_data_files_are_published(tmp_path):
    pixels = np.random.default_rng(0).integers(0, 256, (40, 30), dtype=np.uint8)
    pixels[0, :2] = 0, 255
    lesson = "# A\n```{widget} picture\n:upload: photo.npy\n```\n```{data} my marks.csv\n```\n"
    write_files(tmp_path, {"a.md": lesson, "photo.npy": encode_npy(pixels), "my marks.csv": "1", "exam.csv": "2"})
    site = load_site(tmp_path, static=True)
    assert [site.read_file(path) for path in site.file_paths if path.startswith("files/")] == [b"1"]
    published, skipped = "\n".join(site.describe_contents()).split("Not published:")
    assert "photo.npy" in published and "my marks.csv" in published and "exam.csv" in skipped
    page = site.get_page("lessons/a")
    np.testing.assert_array_equal(page.placements["picture"].create_model().upload.pixels, pixels)
    exported_upload = parse_uploads(dict(iter_page_files(page, ""))["uploads-picture.bin"])["upload"]
    np.testing.assert_array_equal(exported_upload.pixels, pixels)
    assert exported_upload.file is None


@pytest.mark.parametrize(
    ("directive", "line", "expected_message"),
    [
        ("{widget} picture\n:upload: absent.png", 3, "no file “absent.png”"),
        ("{widget} calculator\n:matrix: ../outside.csv", 3, "is not published"),
        ("{widget} yield-curve\n:file: a.csv", 3, "a.csv: "),
        ("{widget} gram-matrix\n:matrix: a.csv", 3, "must have 2 columns; got 3"),
        ("{data} _private.csv", 2, "is not published"),
    ],
)
def test_a_data_file_error_has_its_line(tmp_path, directive, line, expected_message):
    files = {"a.csv": "1,2,3\n4,5,6", "_private.csv": "1", "../outside.csv": "1"}
    write_files(tmp_path / "algebra", {"a.md": f"# A\n```{directive}\n```\n", **files})
    with pytest.raises(ValueError, match=rf"a\.md:{line}: .*{expected_message}"):
        load_site(tmp_path / "algebra")


def test_a_table_is_exported_without_its_file_and_a_question_is_an_error(tmp_path):
    rows = np.random.default_rng(0).normal(size=(28, 4)).round(3)
    lines = [",".join(map(str, row)) for row in rows]
    lesson = "# A\n```{widget} noise-band\n:table: a.csv\n```"
    write_files(tmp_path, {"a.md": lesson, "a.csv": "\n".join(["w,x,y,z", *lines])})
    content = dict(iter_page_files(load_site(tmp_path).get_page("lessons/a"), ""))["uploads-noise-band.bin"]
    assert lines[0].encode() not in content and b"svd_lab.inputs" not in content

    write_files(tmp_path, {"a.md": lesson.replace(".csv", ".csv\n:columns: absent")})
    with pytest.raises(ValueError, match=r"a\.md:3: .*absent"):
        load_site(tmp_path)


def test_init_writes_a_valid_course_and_never_overwrites(tmp_path, capsys):
    assert main(["init", str(tmp_path)]) == 0
    assert main(["check", str(tmp_path)]) == 0
    assert "Not published" not in capsys.readouterr().out
    write_files(tmp_path, {"shears.md": "# Mine"})
    assert main(["init", str(tmp_path)]) == 1
    assert (tmp_path / "shears.md").read_text() == "# Mine"


def test_check_reports_every_error(tmp_path, capsys):
    write_files(tmp_path, {"course.yaml": "lessons:\n- a\n- absent\n", "a.md": "# A\n{term}`absent`\n\n$\\absent$"})
    write_files(tmp_path, {"slides/d.md": "# D\n$\\absent$", "assignments/h.yaml": "title: H\nproblems:\n- absent"})
    assert main(["check", str(tmp_path)]) == 1
    locations = re.findall(r"(\w+\.\w+:\d+):", capsys.readouterr().out)
    assert sorted(locations) == ["a.md:2", "a.md:4", "course.yaml:3", "d.md:2", "h.yaml:3"]


@pytest.mark.parametrize("options", [[], ["--lessons", ".", "--workers", "2"]])
def test_watch_needs_a_directory_and_one_worker(options, capsys):
    assert main(["serve", "--watch", *options]) == 1
    assert "--watch needs" in capsys.readouterr().err
