"""A teacher's own directory of lessons."""

import re

import pytest

from svd_lab.cli import main
from svd_lab.course.errors import CourseError
from svd_lab.course.site import Site, load_site

QUESTION = ":::{question} q\nWhich?\n\n- [x] This\n  Yes.\n- [ ] That\n  No.\n:::\n"


def render_lesson(directory, text, **options):
    (directory / "mine.md").write_text(text, **{"encoding": "utf-8", **options})
    return load_site(directory).get_page("lessons/mine").render_html()


def test_a_title_and_a_widget_are_enough(tmp_path):
    html = render_lesson(tmp_path, "# Shears\n\n```{widget} ellipse\n:a: 1\n:c: 0\n```\n")
    assert "<h1>Shears</h1>" in html
    assert 'name="det" data-value="3.0"' in html


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    text = f"---\ntitle: Café\n---\n{QUESTION}"
    assert render_lesson(tmp_path, text, encoding="utf-8-sig", newline="\r\n") == render_lesson(tmp_path, text)


def test_html_stays_text_and_prices_stay_prices(tmp_path):
    html = render_lesson(tmp_path, "# <b>T</b>\n\n<script>x()</script> [a](javascript:x()) costs $5 or $10\n")
    assert "<b>T" not in html and "<script>x" not in html and 'href="javascript' not in html
    assert "costs $5 or $10" in html


@pytest.mark.parametrize(
    ("text", "line", "expected_message"),
    [
        ("No title\n", 1, "no title"),
        ("---\ntitle: T\nminutes: soon\n---\n", 3, "whole number"),
        ("---\ntitle: T\ntitel: U\n---\n", 3, "Unknown key"),
        ("---\ntitle: T\nquestion: a: b\n---\n", 3, "front matter"),
        ("# T\n\n```{widget} elipse\n```\n", 3, "Did you mean “ellipse”"),
        ("# T\n\n```{widget} ellipse\n:a: 1\n:b: 2e6\n```\n", 5, "b must be a number"),
        ("# T\n\n```{widget} ellipse\n:controls: z\n```\n", 4, "no control"),
        ("# T\n\n```{widget} ellipse\n:challenge: z\n```\n", 4, "no challenge"),
        ("# T\n\n```{widget} ellipse\na: 1\n```\n", 4, "as “:a: 1”"),
        ("# T\n\n$$\\begin{nosuch}a\\end{nosuch}$$\n", 3, "Unknown environment"),
        ("# T\n\nA share of $5%$\n", 3, "TeX comment"),
        ("# T\n\n$$\nx = 1\n", 3, "never closed"),
        ("# T\n\nText\n<!-- private\n", 4, "comment is never closed"),
        ("---\ntitle: T\nterms:\n  a: fine\n  b: $\\nosuch$\n---\n", 5, "Unknown command"),
        ("# T\n\n[x](absent.pdf)\n", 3, "no file or lesson"),
        ("# T\n\n[x](#absent)\n", 3, "no heading or figure"),
        ("# T\n\n" + QUESTION.replace("Which?", "```{widget} ellipse\n```"), 4, "cannot be inside"),
        ("# T\n\n:::{staged} ellipse\nText\n:::\n", 3, "a line of +++"),
        ("# T\n\n:::{staged} ellipse\n+++\nOne\n+++\n:parts: sigma9\nTwo\n:::\n", 7, "no part “sigma9”"),
        ("# T\n\n:::{staged} ellipse\n+++\nOne\n{set}`two <z=1>`\n:::\n", 6, "no setting “z”"),
        ("# T\n\n{set}`Shear`\n", 3, "the lesson has none"),
        ("# T\n\n:::{predict} p\n:answer: two\nAsk\n---\nTell\n:::\n", 4, "must be a number"),
        ("# T\n\n:::{quiz}\n:::\n", 3, "Unknown directive"),
        ("# T\n\n:::{note}\nText\n", 3, "never closed"),
        ("# T\n\n:::{note}\nOne\n\ntwo\nand $\\nosuch$\n:::\n", 7, "Unknown command"),
        ("# T\n\n:::{predict} p\nAsk\n---\n{term}`nothing`\n:::\n", 6, "No lesson defines"),
        ("# T\n\n:::{predict} p\nAsk\n:::\n", 3, "line of ---"),
        ("# T\n\n" + QUESTION.replace("[x]", "[ ]"), 3, "one “- [x] right”"),
        ("# T\n\n" + QUESTION.replace("  No.\n", ""), 8, "Explain this option"),
        ("# T\n\n" + QUESTION * 2, 11, "used twice"),
        ("# T\n\n![plot](absent.png)\n", 3, "no picture"),
    ],
)
def test_an_error_is_reported_with_its_file_and_line(tmp_path, text, line, expected_message):
    (tmp_path / "mine.md").write_text(text, encoding="utf-8")
    with pytest.raises(ValueError, match=rf"mine\.md:{line}: .*{re.escape(expected_message)}"):
        load_site(tmp_path)


def test_the_command_refuses_a_directory_with_no_lessons(tmp_path, capsys):
    assert main(["serve", "--lessons", str(tmp_path)]) == 1
    assert "holds no lessons" in capsys.readouterr().err


def write_files(directory, texts_by_name):
    for name, text in texts_by_name.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_text(text, encoding="utf-8")


def test_all_errors_are_reported_at_once(tmp_path):
    text = "---\ntitle: T\nminutes: soon\n---\n$\\nosuch$\n\n```{widget} ellipse\n:a: x\n:b: y\n```\n"
    write_files(tmp_path, {"a.md": text, "b.md": "No title\n\n{doc}`absent`\n"})
    with pytest.raises(ValueError, match="whole number") as raised:
        load_site(tmp_path)
    assert re.findall(r"(\w\.md:\d+):", str(raised.value)) == [
        "a.md:3",
        "a.md:5",
        "a.md:8",
        "a.md:9",
        "b.md:1",
        "b.md:3",
    ]


def test_nothing_private_is_published(tmp_path):
    root = tmp_path / "algebra"
    lesson = "# Week\n\nOpen <!-- SECRET -->\n\n<!--\n\nSECRET\n-->\n```{widget} ellipse\n<!-- SECRET -->\n```\n"
    private_names = [".draft.md", "._a.md", "_drafts/lesson.md", "week/teaching.md", "teaching.md", "week/homework.md"]
    write_files(root, dict.fromkeys([*private_names, "week/answers.pdf", "../outside.md"], "# SECRET"))
    write_files(root, {"week/lesson.md": lesson + "`<!-- code -->`", "next.md": "---\ndraft: true\n---\n# SECRET"})
    (root / "link.md").symlink_to(tmp_path / "outside.md")
    (root / ".#a.md").symlink_to("absent")
    site = load_site(root)
    html = site.get_page("lessons/week").render_html()
    assert list(site.course.lessons) == ["week"]
    assert "SECRET" not in html + site.read_file("search.json").decode()
    assert "&lt;!-- code --&gt;" in html and 'data-course="course-algebra"' in html
    assert not [path for path in site.file_paths if path.startswith("files/")]
    published, skipped = "\n".join(site.describe_contents()).split("Not published:")
    assert "week/lesson.md" in published
    for name in (".draft.md", "_drafts", "week/teaching.md", "week/homework.md", "link.md", "next.md", "answers.pdf"):
        assert name in skipped


@pytest.mark.parametrize("target", ["../outside.pdf", "link.pdf", "_drafts/a.pdf", "teaching.md"])
def test_a_link_cannot_publish_a_private_file(tmp_path, target):
    root = tmp_path / "algebra"
    write_files(root, {"a.md": f"# A\n[x]({target})", "../outside.pdf": "", "_drafts/a.pdf": "", "teaching.md": ""})
    (root / "link.pdf").symlink_to(tmp_path / "outside.pdf")
    with pytest.raises(ValueError, match=r"a\.md:2: .*is not published"):
        load_site(root)


def test_teaching_notes_are_published_on_request(tmp_path):
    write_files(tmp_path, {"a/lesson.md": "---\npublish_notes: true\n---\n# A", "a/teaching.md": "Ask the room."})
    assert "Ask the room." in load_site(tmp_path).get_page("lessons/a").render_html()


def test_links_lead_to_files_lessons_and_headings(tmp_path):
    lesson = "# A\n## The norm\n## The norm\n[1](<sheet 1.pdf>) [2](../shears.md#area) [3](#the-norm) ![4](x.webp)"
    write_files(tmp_path, {"a/lesson.md": lesson, "a/sheet 1.pdf": "%PDF", "a/x.webp": "", "shears.md": "# S\n## Area"})
    site = load_site(tmp_path, static=True)
    html = site.compiler.compile_lesson("a").html
    file_url, *urls = re.findall(r'href="([^"]+)"', html)
    assert urls == ["../../lessons/shears/#section-area", "#section-the-norm"]
    assert file_url.removeprefix("../../") in site.file_paths
    assert site.read_file(file_url.removeprefix("../../")) == b"%PDF"
    assert 'id="section-the-norm-2"' in html and "data:image/webp" in html


def test_links_lead_to_decks_assignments_and_practice(tmp_path):
    targets = ["slides/w.md", "../slides/w?slide=2", "assignments/H.yaml", "../assignments/h", "../practice"]
    lesson = "# A\n" + " ".join(f"[link]({target})" for target in targets)
    assignment = "title: H\nproblems: [numerical-rank]"
    write_files(tmp_path, {"a.md": lesson, "slides/w.md": "# W", "assignments/H.yaml": assignment})
    site = load_site(tmp_path)
    urls = re.findall(r'href="([^"]+)"', site.compiler.compile_lesson("a").html)
    assert urls == ["../slides/w", "../slides/w?slide=2", "../assignments/h", "../assignments/h", "../practice"]
    selection = Site(site.course.select_lessons(["a"]), assignments=[])
    assert re.findall(r'href="([^"]+)"', selection.compiler.compile_lesson("a").html) == ["../practice"]
    write_files(tmp_path, {"slides/w.md": "---\ntitle: W\ndraft: true\n---\n"})
    with pytest.raises(CourseError) as caught:
        load_site(tmp_path)
    assert len(caught.value.errors) == 2


def test_lessons_sort_by_number_then_naturally(tmp_path):
    write_files(tmp_path, {"week 10.md": "# A", "week 3.md": "# B", "zero.md": "---\nnumber: 0\n---\n# C"})
    assert list(load_site(tmp_path).course.lessons) == ["zero", "week-3", "week-10"]


def test_terms_may_cite_each_other(tmp_path):
    html = render_lesson(tmp_path, "---\nterms:\n  a: See {term}`b`\n  b: See {term}`a`\n---\n# T\n{term}`a`")
    assert 'title="See b"' in html


def test_options_may_follow_a_blank_line(tmp_path):
    assert 'name="det" data-value="11.0"' in render_lesson(tmp_path, "# T\n```{widget} ellipse\n\n:a: 3\n```\n")


def test_a_choice_may_wrap_and_its_explanation_keeps_its_indentation(tmp_path):
    choice = "This one\n  and no other\n  Yes.\n  ```\n  if x:\n      y\n  ```"
    html = render_lesson(tmp_path, "# T\n" + QUESTION.replace("This\n  Yes.", choice))
    assert "<span>This one and no other</span>" in html and "if x:\n    y" in html


def test_the_formula_sheet_has_conditions_and_symbols_but_no_prose(tmp_path):
    formula = ":::{formula} Area\n:conditions: Square\n  matrices\n:symbols: $d$ is big\n$$d$$\nAs we saw.\n:::"
    assert "As we saw." in render_lesson(tmp_path, f"# T\n{formula}")
    sheet = load_site(tmp_path).get_page("formulas").render_html()
    assert "Square matrices" in sheet and "is big" in sheet and 'display="block"' in sheet and "we saw" not in sheet


def test_a_selection_keeps_its_id_and_names_its_real_prerequisites():
    course = load_site(None).course
    html = Site(course.select_lessons(["pca"]), static=True).get_page("lessons/pca").render_html()
    assert 'data-course="svd-lab"' in html and "how to multiply matrices" not in html
    assert f"“{course.lessons[course.lessons['pca'].prerequisites[0]].title}”" in html
