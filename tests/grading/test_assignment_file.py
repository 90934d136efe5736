"""Assignment files, their pages, and what an assigned problem's queries reveal."""

import json

import pytest

from svd_lab.course.assignment import read_assignment
from svd_lab.course.errors import CourseError
from svd_lab.course.site import load_site
from svd_lab.practice.problems.catalogue import build_problem
from svd_lab.practice.problems.seeding import derive_seed
from svd_lab.widgets.practice import Practice

MINIMAL_YAML = "title: 2027\nproblems:\n  - numerical-rank\n  - {kind: numerical-rank, points: 2.5}\n"
INVALID_YAML = """title: Homework
hint: false
solutions: perhaps
instructions: Find $\\nonsense{A}$.
problems:
  - kind: svd-2x22
  - kind: svd-2x2
    points: .nan
  - points: 2
  - {kind: svd-2x3, id: svd-2x2}
title: Again
"""


def query_problem(answers=None, **options):
    fields = {"assignment": "hw", "id": "p", "kind": "singular-values-2x2", "student": "Ab 1"}
    fields |= {"hints": True, "solutions": True, "feedback": True, "scored": False} | options
    return Practice().answer_query(json.dumps({"assigned": fields, "answers": answers}))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_defaults_withhold_solutions_and_number_repeated_kinds(tmp_path, encoding):
    (tmp_path / "Week 1.yml").write_text(MINIMAL_YAML, encoding=encoding, newline="\r\n")
    assignment = read_assignment(tmp_path / "Week 1.yml")
    assert (assignment.name, assignment.title, assignment.total_points) == ("week-1", "2027", 3.5)
    assert [problem.id for problem in assignment.problems] == ["numerical-rank", "numerical-rank-2"]
    assert (assignment.hints, assignment.solutions, assignment.feedback) == (True, False, True)


@pytest.mark.parametrize(
    ("content", "expected_lines"),
    [
        (INVALID_YAML.encode(), [2, 3, 4, 6, 8, 9, 10, 11]),
        (b"problems: []\ntitle: Week 1: SVD\n", [2]),
        (b"title: Homework\nproblems: []\n", [2]),
        (b"title: caf\xe9 noir\n", [1]),
        (b"", [1]),
    ],
)
def test_every_mistake_is_reported_with_its_line(tmp_path, content, expected_lines):
    (tmp_path / "hw.yaml").write_bytes(content)
    with pytest.raises(CourseError) as caught:
        read_assignment(tmp_path / "hw.yaml")
    assert [error.line for error in caught.value.errors] == expected_lines


def test_a_site_publishes_valid_assignments_and_no_drafts(tmp_path):
    (tmp_path / "intro.md").write_text("# Intro\n")
    (tmp_path / "assignments").mkdir()
    (tmp_path / "assignments/hw.yaml").write_text(MINIMAL_YAML.replace("2027", "<b>One</b>"))
    (tmp_path / "assignments/next.draft.yaml").write_text(INVALID_YAML)
    site = load_site(tmp_path)
    assert [path for path in site.page_paths if path.startswith("assignments")] == ["assignments/hw"]
    assert "<b>One" not in site.get_page("assignments/hw").render_html()
    assert [line.strip() for line in site.describe_contents() if ".yaml" in line] == [
        "assignments/hw.yaml (assignments/hw)",
        "assignments/next.draft.yaml (a draft)",
    ]
    (tmp_path / "assignments/hw.yaml").write_text(INVALID_YAML)
    with pytest.raises(ValueError, match=r"hw\.yaml:6: There is no problem “svd-2x22”\. Did you mean “svd-2x2”"):
        load_site(tmp_path)


def test_seeds_are_stable_and_ignore_case_width_and_spaces():
    assert {derive_seed("hw", "p", text) for text in ("ab1", " AB 1\u200b", "ａｂ１")} == {363082289}
    assert len({derive_seed("hw", "p", str(number)) for number in range(120)}) == 120


def test_withheld_hints_and_solutions_are_in_no_reply():
    seed = derive_seed("hw", "p", "ab1")
    part = build_problem("singular-values-2x2", seed).parts[0]
    answers = {"a": part.format_answer(part.slips[0].value)[0]}
    for option, class_name in (("hints", "problem-hints"), ("solutions", "problem-solution")):
        assert class_name in query_problem()["html"] and class_name not in query_problem(**{option: False})["html"]
    assert str(seed) not in query_problem()["html"]
    assert query_problem(answers)["marks"]["a"]["html"] != "Check your working."
    assert query_problem(answers, hints=False)["marks"]["a"] == {"status": "wrong", "html": "Check your working."}
    correct_answers = {"a": part.format_answer(part.expected)[0]}
    assert query_problem(answers, feedback=False) == query_problem(correct_answers, feedback=False)
