import datetime
import json
import re
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import expect

from harness import set_control_value, wait_until_idle

SLUG = "rotate-stretch-rotate"
LESSON = f"lessons/{SLUG}"
NOTE_KEY = f"notes/{SLUG}"
VERSION_1_PATH = Path(__file__).with_name("progress-version-1.json")
VERSION_1 = json.loads(VERSION_1_PATH.read_text(encoding="utf-8"))
NOTES = VERSION_1["records"][NOTE_KEY]["value"]
VERSION_2 = json.loads(Path(__file__).with_name("progress-version-2.json").read_text(encoding="utf-8"))
VERSION_1_STORAGE = {f"svd-lab.progress.v1:{key}": json.dumps(record) for key, record in VERSION_1["records"].items()}
STORE_VERSION_1 = f"if (!localStorage.length) Object.assign(localStorage, {json.dumps(VERSION_1_STORAGE)})"
MARK_WIDGETS_IDLE = "document.querySelectorAll('.widget').forEach(root => root.ariaBusy = 'false')"


def answer_question(page, item_id, right):
    question = page.locator(f'[data-item$="/{item_id}"]')
    question.locator(f'.option[data-right="{str(right).lower()}"] input').first.check()
    question.get_by_role("button", name="Check").click()
    return question


def get_status_select(page, objective):
    return page.locator(f'select[name$="/{objective}"]')


def export_progress(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    return json.loads(download.value.path().read_text(encoding="utf-8"))


def import_progress(page, content, expected_message="Imported"):
    import_text(page, json.dumps(content), expected_message)


def import_text(page, text, expected_message):
    file = {"name": "progress.json", "mimeType": "application/json", "buffer": text.encode()}
    page.set_input_files("#import", file)
    expect(page.locator("#import")).to_have_value("")
    expect(page.locator("body")).to_contain_text(expected_message)


def reset_progress(page):
    page.get_by_role("button", name="Reset").click()
    page.get_by_role("button", name="Erase everything").click()


def create_note_file(text):
    return {**VERSION_1, "records": {NOTE_KEY: {"value": text, "at": 1798848000001}}}


def call_export(page, module, function, *arguments):
    """Call a function exported by a module of static/js/progress."""
    script = f"async (values) => (await import('svd-lab/progress/{module}.js')).{function}(...values)"
    return page.evaluate(script, list(arguments))


def advance_clock(page, day_count):
    page.context.clock.set_fixed_time(datetime.datetime.now() + datetime.timedelta(day_count))


def scroll_to(page, offset):
    page.evaluate("(top) => scrollTo({top, behavior: 'instant'})", offset)
    wait_until_idle(page)


@pytest.fixture
def open_lesson(open_page, browser):
    """Open the lesson with its widgets' scripts stubbed, since they dominate the load. All pages share one context."""
    stubs = {"**/*.min.js": "", "**/served-widgets.js": MARK_WIDGETS_IDLE}
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        for pattern, body in stubs.items():
            context.route(pattern, lambda route, _, body=body: route.fulfill(body=body, content_type="text/javascript"))
        yield partial(open_page, LESSON, context=context)


@pytest.fixture
def open_course(open_page, browser, server):
    """Open the progress page as if it belonged to `course_id` at `root_path`. All pages share one browser context."""

    def open_progress_page(course_id, root_path, script=None):
        def serve_course(route):
            response = route.fetch(url=route.request.url.replace(server.url + root_path, server.url))
            body = response.body()
            if route.request.resource_type == "document":
                body = body.replace(b"<html ", f'<html data-course="{course_id}" '.encode())  # the first one counts
            route.fulfill(body=body, content_type=response.headers["content-type"])

        context.unroute_all(behavior="wait")
        context.route(re.compile(f"/{root_path}.+" if root_path else "/progress$"), serve_course)
        page = open_page(f"{root_path}progress", context=context, script=script)
        expect(page.locator(".standing").first).not_to_be_empty()
        return page

    with browser.new_context() as context:
        yield open_progress_page
        context.unroute_all(behavior="ignoreErrors")


def test_answers_show_explanations_and_persist_across_reload(open_page):
    page = open_page(LESSON)
    expect(get_status_select(page, "see")).to_have_value("in progress")
    missed_question = answer_question(page, "longest", False)
    expect(missed_question.locator(".why:visible")).to_have_count(1)
    answer_question(page, "diagonal", True)
    page.locator("#flip").get_by_role("button", name="Singular").click()
    expect(page.locator(".challenge .verdict")).to_have_text("✓ Done")
    page.get_by_label("Your notes").fill(NOTES)
    page.get_by_label("Sure").check()
    get_status_select(page, "special").select_option("mastered")

    page = open_page(LESSON, context=page.context)
    expect(page.locator('[data-item$="/longest"] .verdict')).to_contain_text("Not quite")
    assert [get_status_select(page, objective).input_value() for objective in ("see", "compute", "special")] == [
        "needs review",
        "practised",
        "mastered",
    ]
    expect(page.get_by_label("Met the challenges")).to_be_checked()
    expect(page.get_by_label("Sure")).to_be_checked()
    expect(page.get_by_label("Your notes")).to_have_value(NOTES)

    home = open_page("", context=page.context)
    expect(home.locator('[data-lesson="rotate-stretch-rotate"] .standing')).to_have_text("Needs review", timeout=60_000)
    expect(home.get_by_role("link", name="Resume")).to_have_attribute("href", f"{page.url}#section-check-yourself")


def test_options_are_shuffled_on_each_visit(open_lesson):
    orders = {tuple(open_lesson().locator(".option label").all_text_contents()) for _ in range(2)}
    assert len(orders) == 2  # the same by chance once in 24³ runs


def test_missed_question_is_due_at_increasing_intervals(open_page, open_lesson):
    lesson = open_lesson()
    answer_question(lesson, "longest", False)
    now = datetime.datetime.now()

    def answer_if_due(days):
        lesson.context.clock.set_fixed_time(now + datetime.timedelta(days))
        page = open_page("review", context=lesson.context)
        expect(page.locator(".tally")).not_to_be_empty()
        is_due = page.locator('[data-item$="/longest"]').is_visible()
        if is_due:
            answer_question(page, "longest", True)
        page.close()
        return is_due

    assert [answer_if_due(days) for days in (0.1, 0.9, 1.2, 4, 4.3, 11, 11.4)] == [
        True,
        False,
        True,
        False,
        True,
        False,
        True,
    ]
    expect(get_status_select(lesson, "see")).to_have_value("mastered")


def test_version_1_round_trips_and_notes_are_escaped(open_page):
    page = open_page("progress")
    page.set_input_files("#import", VERSION_1_PATH)
    expect(page.locator('[data-lesson="rotate-stretch-rotate"] .own-notes')).to_have_text(NOTES)
    expect(page.locator(f'[data-lesson="{SLUG}"] [data-objective]')).to_have_text(
        ["studied", "mastered", "needs review"]
    )
    assert export_progress(page)["records"] == VERSION_1["records"]
    reset_progress(page)
    assert export_progress(page)["records"] == {}


def test_version_1_migrates_from_storage(open_page):
    page = open_page("progress", script=STORE_VERSION_1)
    assert export_progress(page)["records"] == VERSION_1["records"]


def test_invalid_import_changes_nothing(open_page):
    text = VERSION_1_PATH.read_text(encoding="utf-8")
    damaged_texts = [
        text[:-40],
        text.replace('"value": 4', '"value": "4"'),
        text.replace('"version": 1', '"version": 3'),
        text.replace("notes/rotate-stretch-rotate", "notes/rotate/stretch-rotate"),
        text.replace("rotate/diagonal", "rotate-diagonal"),
        text.replace("rotate/diagonal", "rotate/dia\\u0000gonal"),
        text.replace("1798848000000", "179884800000000", 1),
        text.replace("1798848000000", "1798848000", 1),
        text.replace("1799107200000", "179910720000000"),
        "[]",
    ]
    page = open_page("progress")
    for damaged_text in damaged_texts:
        page.locator(".tally").evaluate("tally => tally.replaceChildren()")
        import_text(page, damaged_text, "nothing has changed")
        assert call_export(page, "store", "readAll") == {}, damaged_text


def test_import_keeps_conflicting_local_note(open_page, open_lesson):
    lesson = open_lesson()
    lesson.get_by_label("Your notes").fill("Mine")
    open_page("progress", context=lesson.context).set_input_files("#import", VERSION_1_PATH)
    expect(lesson.get_by_label("Your notes")).not_to_have_value("Mine")
    assert set(lesson.get_by_label("Your notes").input_value().split("\n\n")) == {"Mine", NOTES}


def test_concurrent_tabs_do_not_overwrite_records(open_lesson):
    first_tab = open_lesson()
    second_tab = open_lesson()
    answer_question(first_tab, "longest", True)
    first_tab.get_by_label("Your notes").fill("First tab.")
    expect(second_tab.get_by_label("Your notes")).to_have_value("First tab.")
    answer_question(second_tab, "diagonal", True)
    for objective in ("see", "compute"):
        expect(get_status_select(first_tab, objective)).to_have_value("practised")


@pytest.mark.parametrize(
    ("script", "expected_message"),
    [
        (
            "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('', 'SecurityError') }})",
            "blocks",
        ),
        ("Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }", "is full"),
    ],
)
def test_unavailable_storage_shows_warning_and_lesson_works(open_page, script, expected_message):
    page = open_page(LESSON, script=script)
    expect(page.locator(".storage-trouble")).to_contain_text(expected_message)
    expect(answer_question(page, "diagonal", True).locator(".verdict")).to_contain_text("Right")
    expect(get_status_select(page, "compute")).to_have_value("practised")
    for name, value in {"a": 0, "b": 2, "c": -1, "d": 3}.items():
        set_control_value(page, name, value)
    wait_until_idle(page)
    expect(page.locator("output[name=det]").first).to_have_text("2.000")


@pytest.mark.parametrize("second_course", [("algebra", "second/"), ("statistics", "first/")])
def test_courses_on_one_origin_are_isolated(open_course, second_course):
    first_page = open_course("algebra", "first/")
    import_progress(first_page, create_note_file("First"))
    second_page = open_course(*second_course)
    assert export_progress(second_page)["records"] == {}
    import_progress(second_page, create_note_file("Second"))
    reset_progress(second_page)
    assert export_progress(first_page)["records"][NOTE_KEY]["value"] == "First"

    second_page.get_by_text("Missing some progress?").click()
    second_page.get_by_role("button", name="Copy here").click()
    expect(second_page.locator('[data-lesson="rotate-stretch-rotate"] .own-notes')).to_have_text("First")


def test_each_course_copies_version_1_once(open_course):
    first_page = open_course("algebra", "first/", STORE_VERSION_1)
    reset_progress(first_page)
    assert export_progress(open_course("algebra", "first/"))["records"] == {}
    second_page = open_course("statistics", "second/")
    assert VERSION_1_STORAGE.items() <= second_page.evaluate("({...localStorage})").items()

    first_page.get_by_role("button", name="Reset").click()
    first_page.get_by_label("Also erase").check()
    first_page.get_by_role("button", name="Erase everything").click()
    assert VERSION_1_STORAGE.keys().isdisjoint(first_page.evaluate("Object.keys(localStorage)"))
    assert export_progress(second_page)["records"] == VERSION_1["records"]


def test_migration_into_full_storage_is_retried(open_page):
    reject_notes = """{
        const setItem = Storage.prototype.setItem;
        Storage.prototype.setItem = function (key, value) {
            if (location.search && key.includes(":notes/")) throw new DOMException("", "QuotaExceededError");
            setItem.call(this, key, value);
        };
    }"""
    page = open_page("progress?full", script=f"{STORE_VERSION_1}; {reject_notes}")
    expect(page.locator(".storage-trouble")).to_contain_text("is full")
    expect(page.locator('[data-lesson="rotate-stretch-rotate"] .own-notes')).to_have_text(NOTES)
    page = open_page("progress", context=page.context)
    assert export_progress(page)["records"] == VERSION_1["records"]
    expect(page.locator(".storage-trouble")).to_be_hidden()


def test_version_2_round_trips_and_another_course_needs_confirmation(open_course):
    page = open_course("svd-lab", "")
    import_progress(page, VERSION_2)
    assert export_progress(page) == VERSION_2
    page = open_course("statistics", "")
    import_progress(page, VERSION_2, "another course")
    assert call_export(page, "store", "readAll") == {}
    page.get_by_role("button", name="Import anyway").click()
    assert export_progress(page)["records"] == VERSION_2["records"]


def test_edited_note_replaces_its_ancestor_and_conflicts_keep_both(open_page):
    laptop, phone = open_page("progress"), open_page("progress")

    def edit_note(page, text):
        call_export(page, "store", "writeText", NOTE_KEY, text)

    def get_note(page):
        return call_export(page, "store", "read", NOTE_KEY)["value"]

    edit_note(laptop, "Teh ellipse")
    original = export_progress(laptop)
    import_progress(phone, original)
    edit_note(phone, "The ellipse")
    for content in (export_progress(phone), original):
        import_progress(laptop, content)
        assert get_note(laptop) == "The ellipse"

    edited_file = export_progress(laptop)
    edited_file["records"][NOTE_KEY]["value"] = "An ellipse"
    import_progress(laptop, edited_file)
    assert get_note(laptop) == "An ellipse"

    edit_note(laptop, "Axes\nlaptop\nEnd")
    edit_note(phone, "Axes\nphone\nEnd")
    for _ in range(2):
        import_progress(laptop, export_progress(phone))
        assert get_note(laptop) == "Axes\nlaptop\n\nphone\nEnd"


def test_storage_messages_clear_after_success(open_page):
    page = open_page("progress")
    import_progress(page, create_note_file("x" * 6_000_000), "could not store it")
    expect(page.locator(".storage-trouble")).to_be_hidden()
    page.evaluate(
        "async (key) => (await import('svd-lab/progress/store.js')).writeText(key, 'x'.repeat(6e6))", "code/a/b"
    )
    expect(page.locator(".storage-trouble")).to_be_visible()
    call_export(page, "store", "writeText", "code/a/b", "x")
    expect(page.locator(".storage-trouble")).to_be_hidden()
    import_progress(page, VERSION_1)
    expect(page.locator(".tally")).not_to_contain_text("not imported")


def test_place_survives_import_and_short_scroll(open_page, open_lesson):
    key = f"place/{SLUG}"
    lesson = open_lesson()
    scroll_to(lesson, 100)
    last_section = lesson.locator("main > h2[id]").last.get_attribute("id")
    content = {**VERSION_1, "records": {key: {"section": last_section, "at": 1798848000000}}}
    overview = open_page("progress", context=lesson.context)
    import_progress(overview, content)
    lesson.clock.install()
    first_heading_top = lesson.evaluate("document.querySelector('main > h2').getBoundingClientRect().top + scrollY")
    for offset in (200, first_heading_top + 100):
        scroll_to(lesson, offset)
        assert call_export(lesson, "store", "read", key)["section"] == last_section
    lesson.clock.fast_forward(21_000)
    assert call_export(lesson, "store", "read", key)["section"] not in {last_section, ""}


@pytest.mark.parametrize("is_granted", [True, False])
def test_backup_is_offered_unless_storage_is_persistent(open_lesson, is_granted):
    script = f"""window.requestCount = 0;
        navigator.storage.persisted = async () => false;
        navigator.storage.persist = async () => (requestCount++, {json.dumps(is_granted)});"""
    page = open_lesson(script=script)
    notice = page.locator(".backup-notice")
    expect(notice).to_be_hidden()
    assert page.evaluate("requestCount") == 0
    answer_question(page, "diagonal", True)
    answer_question(page, "longest", True)
    assert page.evaluate("requestCount") == 1
    expect(notice).to_be_visible(visible=not is_granted)
    if not is_granted:
        with page.expect_download() as download:
            notice.get_by_role("button").click()
        assert f"item/{SLUG}/diagonal" in json.loads(download.value.path().read_bytes())["records"]
        expect(notice).to_be_hidden()


def test_input_before_modules_load_is_kept(open_page, server):
    page = open_page("progress")
    import_progress(page, create_note_file("Stored"))
    pending_routes = []
    page.route("**/progress/start.js", lambda route: pending_routes.append(route))
    url = f"{server.url}{LESSON}?marker=1"
    page.goto(url, wait_until="commit")
    page.get_by_label("Your notes").fill("Early")
    page.get_by_label("Sure").check()
    question = answer_question(page, "diagonal", True)
    page.locator(".predict summary").first.click()
    expect(question.locator(".verdict")).to_be_empty()
    pending_routes[0].continue_()

    expect(question.locator(".verdict")).to_contain_text("Right")
    expect(page.locator(".predict details").first).to_have_attribute("open", "")
    assert "marker=1" in page.url
    records = call_export(page, "store", "readAll")
    assert records[NOTE_KEY]["value"] == "Stored\n\nEarly"
    assert records[f"confidence/{SLUG}"]["value"] == 4
    assert records[f"item/{SLUG}/diagonal"]["attempts"] == 1
    assert f"item/{page.locator('.predict').first.get_attribute('data-item')}" in records


def test_missed_exercise_is_reviewed_with_live_count(open_page, open_lesson):
    lesson = open_lesson()
    review = open_page("review", context=lesson.context)
    lesson.locator(".exercise summary").first.click()
    lesson.locator(".exercise").first.get_by_role("button", name="Not yet").click()
    answer_question(lesson, "longest", False)
    expect(review.locator(".tally")).to_have_text("2 to go over today.")
    answer_question(review, "longest", True)
    expect(review.locator(".tally")).to_have_text("1 to go over today.")
    review.locator(".exercise:visible summary").click()
    review.get_by_role("button", name="I had it").click()
    expect(review.locator(".tally")).to_contain_text("Nothing is due")
    review.locator(".due:visible:has(.exercise) > a").click()
    expect(review.locator(".exercise").first).to_be_in_viewport()


def test_review_links_lesson_with_objective_marked_by_learner(open_page):
    page = open_page("review")
    call_export(page, "store", "write", f"status/{SLUG}/see", {"value": "needs review"})
    expect(page.locator(".marked-lessons a:visible")).to_have_attribute("href", re.compile(f"{LESSON}$"))
    expect(page.locator(".tally")).to_have_text("Nothing is due.")


@pytest.mark.parametrize("is_reloaded", [True, False])
def test_due_question_is_unanswered(open_lesson, is_reloaded):
    page = open_lesson()
    question = answer_question(page, "diagonal", True)
    advance_clock(page, 8)
    if is_reloaded:
        page.reload()
        wait_until_idle(page)
    question.get_by_role("button", name="Check").click()
    expect(question.locator(":checked")).to_have_count(0)
    expect(get_status_select(page, "compute")).to_have_value("practised")
    answer_question(page, "diagonal", True)
    expect(get_status_select(page, "compute")).to_have_value("mastered")


def test_resume_follows_chosen_path(open_page, server):
    page = open_page("progress")
    outline = page.request.get(f"{server.url}outline.json").json()
    ticks = {f"tick/{SLUG}/{step}": {"value": True, "at": 1798848000000} for step in outline[1]["steps"]}
    import_progress(page, {**VERSION_1, "records": {**ticks, f"place/{SLUG}": {"section": "", "at": 1798848000000}}})
    page.goto(server.url)
    resume_link = page.get_by_role("link", name="Resume")
    expect(resume_link).to_contain_text(outline[2]["title"])
    path = {"title": "Short", "lessons": [SLUG, "removed-lesson", outline[5]["slug"]]}
    page.evaluate("(path) => localStorage.setItem('svd-lab.path', JSON.stringify(path))", path)
    page.locator("h1").click()
    expect(resume_link).to_contain_text(outline[5]["title"])


def test_problems_predictions_tasks_and_code_are_recorded(open_page):
    page = open_page("progress")
    items = [{"id": name, "kind": "problem", "objective": name} for name in ("solved", "new", "missed", "repeated")]
    prediction = {"id": "guess", "kind": "predict", "objective": "solved"}
    task = {"id": "task", "kind": "task", "objective": ""}
    lesson = {"slug": "unit", "steps": ["predict", "task"], "items": [*items, prediction, task]}
    for item_id, detail in [
        ("solved", {"right": True, "seed": 1}),
        ("missed", {"right": True, "seed": 2}),
        ("missed", {"right": False, "seed": 3}),
        ("repeated", {"right": False, "seed": 4}),
        ("guess", {"right": False, "answer": "A circle"}),
        ("guess", {"right": False}),
        ("task", {"right": False}),
    ]:
        call_export(page, "learning", "recordAttempt", f"unit/{item_id}", detail)
    problems = call_export(page, "problems", "sortProblemsByWeakness", [lesson])
    assert [problem["id"] for problem in problems] == ["repeated", "missed", "new", "solved"]
    assert call_export(page, "store", "read", "item/unit/guess")["answer"] == "A circle"
    assert call_export(page, "learning", "checklist", lesson) == {"predict": True, "task": False}
    assert call_export(page, "learning", "dueCount", [lesson]) == 3

    detail = {"key": "unit/task", "text": "print(1)"}
    page.evaluate(
        "(detail) => document.body.dispatchEvent(new CustomEvent('code-edit', {bubbles: true, detail}))", detail
    )
    page.reload()
    assert call_export(page, "code", "getEditedCode", "unit/task") == "print(1)"


def test_review_reseeds_missed_problem(open_page, server):
    def relabel_questions(route):
        route.fulfill(
            body=route.fetch().text().replace("&#34;question&#34;", "&#34;problem&#34;"), content_type="text/html"
        )

    page = open_page("progress")
    call_export(page, "learning", "recordAttempt", f"{SLUG}/longest", {"right": False, "seed": 7})
    page.route("**/review", relabel_questions)
    page.goto(f"{server.url}review")
    expect(page.locator("[data-item]:visible")).to_have_attribute("data-seed", re.compile(r"^(?!7$)\d+$"))
