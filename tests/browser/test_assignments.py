"""An assignment from the served page to the gradebook, and SCORM packages on scorm-again."""

import csv
import json
import shutil
import zipfile
from itertools import chain
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from harness import collect_page_errors, run_file_server, run_server
from submissions import build_student_problem
from svd_lab.cli import main
from svd_lab.course.assignment import read_assignment
from svd_lab.export.scorm_configuration import MAX_ITEM_COUNT
from svd_lab.practice.problems.grids import split_into_cells
from svd_lab.runtime.downloads import Package, fetch_package

SCORM_AGAIN = Package(
    title="scorm-again 3.4.3",
    cache_name="scorm-again-3.4.3",
    command=("deno", "cache", "--no-config", "--no-lock", "--node-modules-dir=auto", "npm:scorm-again@3.4.3"),
    output_directory="node_modules/scorm-again/dist",
    filenames=("scorm12.js",),
    sha256="01c16816a589e0e99f0f26f320ea4b73ec911112b89a126f182754582b515213",
)
ASSIGNMENT = """title: Homework 1
hints: false
problems:
  - {kind: singular-values-2x2, points: 3}
  - {kind: singular-values-2x2, points: 1}
"""
QUESTION = """
```{question} %s
Is it so?

- [x] Yes
  Correct.
- [ ] No
  Incorrect.
```
"""
PLATFORM_HTML = """<!doctype html><link rel="icon" href="data:,"><script src="scorm12.js"></script>
<body style="margin: 0"><script>
var commits = [], finishCount = 0, errors = [];
function launch(url, cmi) {
  window.API = new Scorm12API({ logLevel: 5 });
  API.loadFromJSON(cmi, "cmi");
  API.on("LMSCommit", () => commits.push(JSON.parse(JSON.stringify(API.cmi))));
  API.on("LMSFinish", () => finishCount++);
  const setValue = API.LMSSetValue.bind(API);
  API.LMSSetValue = (name, value) => setValue(name, value) === "true" ? "true" : (errors.push(name), "false");
  const style = "display: block; width: 100%; height: 100vh; border: 0";
  document.body.append(Object.assign(document.createElement("iframe"), { src: url, style }));
}
</script>"""
PYTHON_TIMEOUT = 60_000


@pytest.fixture(scope="module")
def course_directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("course")
    (directory / "assignments").mkdir()
    (directory / "assignments/hw.yaml").write_text(ASSIGNMENT)
    for slug in ("one", "two"):
        (directory / f"{slug}.md").write_text(f"# Lesson {slug}\n{QUESTION % 'first'}{QUESTION % 'last'}")
    return directory


@pytest.fixture(scope="module")
def host_directory(browser, course_directory, tmp_path_factory):
    directory = tmp_path_factory.mktemp("platform")
    for name, only in (("homework", "assignments/hw"), ("lessons", "one,two")):
        path = directory / f"{name}.zip"
        assert main(["export", str(path), "--scorm", "--lessons", str(course_directory), "--only", only]) == 0
        shutil.unpack_archive(path, directory / name)
    shutil.copy(fetch_package(SCORM_AGAIN, print) / "scorm12.js", directory)
    (directory / "platform.html").write_text(PLATFORM_HTML)
    return directory


class Platform:
    """A learning platform in one browser profile, which keeps each student's last commit."""

    def __init__(self, page):
        self.page, self.commits_by_student, self.student_id = page, {}, ""
        self.launcher = page.frame_locator("iframe")
        self.content = self.launcher.frame_locator("iframe")

    def launch_package(self, name, student_id):
        self.student_id = student_id
        cmi = {"core": {"student_id": student_id, "student_name": "Student, A"}}
        for commit in self.commits_by_student.setdefault(student_id, [])[-1:]:
            cmi["core"] |= {key: commit["core"][key] for key in ("lesson_location", "lesson_status", "score")}
            cmi["suspend_data"] = commit["suspend_data"]
        self.page.evaluate("([url, cmi]) => launch(url, cmi)", [f"{name}/launch.html", cmi])

    def wait_for_score(self, score):
        self.page.wait_for_function("score => commits.at(-1)?.core.score.raw === score", arg=score)

    def finish_package(self):
        self.launcher.get_by_role("button", name="Finish").click()
        expect(self.launcher.locator(".scorm-finished")).to_be_visible()

    def leave_package(self):
        """Close the package, check what every session must satisfy, and return the last commit's `cmi.core`."""
        self.page.evaluate("document.querySelector('iframe').remove()")
        commits = self.commits_by_student[self.student_id]
        commits += self.page.evaluate("commits.splice(0)")
        assert self.page.evaluate("[finishCount--, errors]") == [1, []]
        scores = [float(commit["core"]["score"]["raw"]) for commit in commits]
        assert scores == sorted(scores)
        assert max(len(commit["suspend_data"].encode()) for commit in commits) <= 4096
        assert commits[-1]["core"]["score"]["max"] == "100"
        return commits[-1]["core"]


@pytest.fixture
def platform(browser, host_directory):
    with run_file_server(host_directory) as port, browser.new_context() as context:
        page = context.new_page()
        errors = collect_page_errors(page)
        page.on("request", lambda request: request.url.endswith("/") and errors.append(f"directory {request.url}"))
        page.goto(f"http://127.0.0.1:{port}/platform.html")
        yield Platform(page)
        assert errors == []


def get_expected_answers(course_directory, index, student_id):
    assignment = read_assignment(course_directory / "assignments/hw.yaml")
    answers = build_student_problem(assignment, assignment.problems[index], student_id).format_expected_answers()
    first_cell, second_cell = chain.from_iterable(split_into_cells(answers["b"]))
    return {"a": answers["a"], "b.1.1": first_cell, "b.2.1": second_cell}


def fill_answers(scope, index, answers):
    problem = scope.locator(".assignment-problem").nth(index)
    for name, text in answers.items():
        problem.locator(f"[name='{name}']").fill(text, timeout=PYTHON_TIMEOUT)
    return problem


def check_answers(scope, index, answers, expected_status):
    problem = fill_answers(scope, index, answers)
    problem.get_by_role("button", name="Check").click()
    expect(problem.locator("fieldset").first).to_have_attribute("data-status", expected_status)


def answer_question(scope, index, option):
    question = scope.locator(".question").nth(index)
    question.get_by_role("radio", name=option).check()
    question.get_by_role("button").click()


def start_assignment(page, student_id):
    page.get_by_label("Your name").fill("=Student")
    page.get_by_label("Student id").fill(student_id)
    page.get_by_role("button", name="Start").click()


def test_a_served_assignment_is_saved_reopened_and_graded(browser, course_directory, tmp_path):
    answers = get_expected_answers(course_directory, 0, "ab12")
    with run_server("--no-warm-up", "--lessons", course_directory) as server, browser.new_context() as context:
        page = context.new_page()
        errors = collect_page_errors(page)
        page.goto(f"{server.url}assignments/hw?practice.hints=true")
        start_assignment(page, " AB12 ")
        check_answers(page, 0, answers, "correct")
        assert page.locator(".assignment-problem :is(.problem-hints, .problem-solution)").count() == 0
        assert page.locator(".problem-form:visible").count() == 2
        page.reload()
        first_input = page.locator(".assignment-problem [name=a]").first
        expect(first_input).to_have_value(answers["a"])
        with page.expect_download() as download:
            page.get_by_role("button", name="Save my answers").click()
        download.value.save_as(tmp_path / "answers.json")
        expect(page.locator(".assignment-hand-in")).to_contain_text("will score nothing: 2(a), 2(b).")

        page.get_by_role("button", name="Change").click()
        start_assignment(page, "cd34")
        expect(first_input).to_have_value("")
        page.evaluate("localStorage.clear()")
        page.get_by_role("button", name="Change").click()
        page.set_input_files(".assignment-open input", tmp_path / "answers.json")
        expect(first_input).to_have_value(answers["a"])
        assert errors == []
    paths = course_directory / "assignments/hw.yaml", tmp_path / "answers.json"
    assert main(["grade", *map(str, paths), "--output", str(tmp_path / "marks.csv")]) == 0
    rows = list(csv.reader((tmp_path / "marks.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert rows[1:] == [["'=Student", "", "AB12", "AB12", "", "3"]]


def test_the_manifest_declares_one_sco_and_every_file(host_directory):
    with zipfile.ZipFile(host_directory / "homework.zip") as archive:
        manifest, names = ElementTree.fromstring(archive.read("imsmanifest.xml")), set(archive.namelist())
    (resource,) = manifest.findall(".//{http://www.imsproject.org/xsd/imscp_rootv1p1p2}resource")
    assert manifest.findtext("{*}metadata/{*}schemaversion") == "1.2"
    assert manifest.find(".//{*}item").get("identifierref") == resource.get("identifier")
    assert resource.get("{http://www.adlnet.org/xsd/adlcp_rootv1p2}scormtype") == "sco"
    assert resource.get("href") in names
    assert {unquote(file.get("href")) for file in resource} == names - {"imsmanifest.xml"}


@pytest.mark.parametrize(("filename", "only"), [("own.zip", "one"), ("site", "one"), ("new.zip", "one,hw")])
def test_export_refuses_a_foreign_file_a_directory_and_two_scores(course_directory, tmp_path, filename, only):
    (tmp_path / "own.zip").write_text("own")
    assert (
        main(["export", str(tmp_path / filename), "--scorm", "--lessons", str(course_directory), "--only", only]) == 1
    )
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"own.zip": "own"}


def test_a_scorm_assignment_resumes_on_another_device_and_keeps_the_best_score(platform, course_directory):
    content = platform.content
    platform.launch_package("homework", "ab12")
    check_answers(content, 0, get_expected_answers(course_directory, 0, "ab12"), "correct")
    platform.wait_for_score("75")
    check_answers(content, 0, {"a": "1000, 999"}, "wrong")
    core = platform.leave_package()
    assert (core["score"]["raw"], core["lesson_status"], core["exit"]) == ("75", "incomplete", "suspend")

    platform.page.evaluate("localStorage.clear()")
    platform.launch_package("homework", "ab12")
    expect(content.locator(".assignment-problem [name=a]").first).to_have_value("1000, 999", timeout=PYTHON_TIMEOUT)
    fill_answers(content, 1, get_expected_answers(course_directory, 1, "ab12"))  # Finish marks unchecked answers
    platform.finish_package()
    core = platform.leave_package()
    assert (core["score"]["raw"], core["lesson_status"]) == ("100", "completed")


def test_a_scorm_page_in_its_own_tab_links_to_index_files(platform):
    page = platform.page
    package_url = page.url.rpartition("/")[0] + "/lessons/"
    page.goto(f"{package_url}lessons/one/index.html")
    page.locator("a[rel=next]").click()
    expect(page).to_have_url(f"{package_url}lessons/two/index.html")
    page.get_by_role("link", name="Contents").click()
    expect(page).to_have_url(f"{package_url}index.html#contents")


def test_scorm_lessons_resume_within_the_limit_and_keep_learners_apart(platform):
    content = platform.content
    platform.launch_package("lessons", "ab12")
    content.get_by_role("link", name="Start with").click()
    answer_question(content, 0, "Yes")
    platform.wait_for_score("25")
    answer_question(content, 0, "No")
    content.locator("a[rel=next]").click()
    expect(content.locator("h1")).to_have_text("Lesson two")
    answer_question(content, 1, "Yes")
    platform.wait_for_score("50")
    content.get_by_label("Your notes").fill("σ" * 3000)
    assert platform.leave_package()["lesson_location"] == "lessons/two"

    platform.launch_package("lessons", "cd34")
    content.get_by_role("link", name="Lesson two").click()
    answer_question(content, 0, "No")
    expect(content.locator(".question .verdict")).to_have_text(["✗ Not quite. Read why, then try again.", ""])
    expect(content.get_by_label("Your notes")).to_have_value("")
    assert platform.leave_package()["score"]["raw"] == "0"

    platform.launch_package("lessons", "ab12")
    expect(content.get_by_label("Your notes")).to_have_value("σ" * 3000)
    platform.leave_package()

    platform.page.context.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('blocked'); } })"
    )
    platform.launch_package("lessons", "ab12")
    expect(content.locator(".question .verdict")).to_have_text(["", "✓ Right."])
    platform.finish_package()
    core = platform.leave_package()
    assert (core["score"]["raw"], core["lesson_status"]) == ("50", "completed")


def test_suspend_data_of_the_largest_package_keeps_every_score(platform):
    text, scores = platform.page.evaluate(
        """async ([url, count]) => {
            const { parseSuspendData, serializeSuspendData } = await import(url);
            const ids = Array.from({ length: count }, (_, index) => String(index).padStart(5, "0"));
            const records = Object.fromEntries(ids.map((id, at) => [`item/lesson/${id}`, { right: true, at }]));
            const { text } = serializeSuspendData(new Map(ids.map(id => [id, 1])), records);
            return [text, [...parseSuspendData(text).scores.values()]];
        }""",
        ["./lessons/static/js/scorm/suspend-data.js", MAX_ITEM_COUNT],
    )
    assert len(text) <= 4096 and scores == [1] * MAX_ITEM_COUNT
    assert json.loads(text)["records"][0][1]["at"] == MAX_ITEM_COUNT - 1
