"""The workbench through its request protocol, without a browser."""

import csv
import gc
import html
import io
import json
import re
import subprocess
import sys
import weakref

import numpy as np
import pandas as pd
import panel as pn
import pytest
from bokeh.document import Document
from bokeh.model.util import collect_models
from scipy.linalg import subspace_angles

import svd_lab
from svd_lab.cli import main
from svd_lab.kit.protocol.encoding import decode_reply, encode_reply
from svd_lab.kit.protocol.request import Request
from svd_lab.server.resources import ServerResources
from svd_lab.server.workbench_session import PooledWorkbenchClient
from svd_lab.workbench import plots
from svd_lab.workbench.column_order import find_column_axis
from svd_lab.workbench.component import WorkbenchComponent
from svd_lab.workbench.halves import compare_halves
from svd_lab.workbench.names import truncate_distinctly
from svd_lab.workbench.plot_pane import PlotPane
from svd_lab.workbench.renderer import Renderer
from svd_lab.workbench.rows import MAX_PLOTTED_ROWS
from svd_lab.workbench.state import WorkbenchState

MARKUP_NAMES = ["=1+1", "<img src=x onerror=alert(1)>", '"""\'); print("broke out") #', "$$x$$ @name"]


def format_rows(rows):
    buffer = io.StringIO()
    csv.writer(buffer).writerows(rows)
    return buffer.getvalue().encode()


def format_dated_table(values, names=None, dates=None):
    dates = dates or np.busday_offset("2020-01-01", np.arange(len(values))).astype(str)
    rows = ([date, *row] for date, row in zip(dates, np.asarray(values).tolist(), strict=True))
    return format_rows([["Date", *(names or [f"S{index}" for index in range(len(values[0]))])], *rows])


def simulate_prices(sector_count=0, day_count=300, column_count=12, seed=0):
    generator = np.random.default_rng(seed)
    steps = generator.normal(size=(day_count, column_count))
    if sector_count:
        steps += 2 * generator.normal(size=(day_count, sector_count))[:, np.arange(column_count) % sector_count]
    return (100 * np.exp(0.005 * steps.cumsum(axis=0))).round(4)


def format_survey(question_names=("Q1", "Q2", "Q3", "Q4")):
    """60 respondents with private columns. R17 is an outlier, and R3 skipped the second question."""
    generator = np.random.default_rng(0)
    answers = generator.normal(size=(60, len(question_names))).round(2).astype(object)
    answers[17], answers[3, 1] = np.linspace(3.1, 4.7, len(question_names)).round(2), "n.k."
    rows = (
        [f"R{index}", f"p{index}@example.org", ("Sales", "Legal")[index % 2], generator.integers(1, 3), *row]
        for index, row in enumerate(answers)
    )
    return format_rows([["Respondent ID", "Email", "Team", "Wing", *question_names], *rows])


AMBIGUOUS_DATES = format_dated_table(
    simulate_prices(day_count=12, column_count=3),
    dates=[f"{day:02}/03/2021" for day in range(12, 6, -1)]
    + [f"{day:02}/{month:02}/2020" for day, month in zip((1, 7, 3, 9, 2, 11), (5, 2, 8, 4, 12, 6), strict=True)],
)


class StubComponent:
    """Records the figures and tables, in place of the Panel objects, which take seconds to create."""

    def __init__(self):
        self.state, self.plots, self.pending, self.figures, self.tables = WorkbenchState(), self, {}, {}, {}

    def enqueue_figures(self, figures, shown_names):
        self.figures |= {figure.name: figure for figure in figures}

    def create_next_pane(self, visible_names):
        pass

    def apply_update(self, update, visible_names):
        self.tables |= update.tables
        self.latest_update = update


class Page:
    """Sends requests and keeps the latest sections, as static/js/workbench/session.js does."""

    def __init__(self, resources=None, component=None):
        self.resources = resources or ServerResources(10, 10**9)
        self.component, self.messages = component or StubComponent(), []
        self.client = PooledWorkbenchClient(self.resources, "session", self.component, self.messages.append)
        self.sections, self.uploads, self.replies = {}, {}, []

    def send_request(self, action, subject="", attachment=None, **values):
        reply = self.send_single_request(Request("w", "workbench", action, values, subject), attachment)
        while self.replies[-1]["progress"] < 1:
            self.send_single_request(Request("w", "workbench", "more"), None)
        return reply

    def send_single_request(self, request, attachment):
        result = self.client.compute_result(request, encode_reply(attachment))
        self.replies.append(reply := decode_reply(self.client.apply_result(request, result)))
        self.sections |= reply["sections"]
        self.state = reply["state"]
        return reply

    def set_values(self, **values):
        return self.send_request("set", **values)

    def upload_files(self, *files):
        key = f"upload-{len(self.uploads)}"
        self.uploads[key] = [{"name": name, "content": content} for name, content in files]
        return self.send_request("upload", key, {"uploads": self.uploads})

    def upload_file(self, content, name="mine.csv"):
        return self.upload_files((name, content))

    def reconnect(self):
        page = Page()
        page.uploads = self.uploads
        page.send_request("restore", attachment={"state": self.state, "uploads": self.uploads})
        return page

    def download_text(self, kind):
        return self.send_request("download", kind)["download"]["text"]

    def __getitem__(self, name):
        return float(re.search(rf'<output name="{name}" data-value="([^"]*)"', "".join(self.sections.values()))[1])

    @property
    def table_name(self):
        return html.unescape(re.search(r'class="bench-name">([^<]*)', self.sections["verdict"])[1])

    @property
    def analysis(self):
        return self.client.state.analysis


@pytest.fixture
def page():
    return Page()


def strip_tags(cells):
    return [html.unescape(re.sub("<[^>]*>", "", cell)) for cell in cells]


def run_script(text, capsys, monkeypatch):
    monkeypatch.setattr(sys, "argv", ["script.py"])
    namespace = {}
    exec(text, namespace)
    return namespace["found"], capsys.readouterr().out


def test_the_server_imports_holoviews_only_for_the_workbench():
    code = "import sys, svd_lab.server.worker; assert not {'holoviews', 'svd_lab.workbench'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("sector_count", [0, 3])
def test_the_page_and_the_command_agree(page, tmp_path, capsys, sector_count):
    (tmp_path / "mine.csv").write_bytes(content := format_dated_table(simulate_prices(sector_count)))
    page.upload_file(content)
    main(["analyze", str(tmp_path / "mine.csv"), "--json"])
    expected = json.loads(capsys.readouterr().out)["analysis"]
    assert page["factors_detected"] == expected["factors_detected"] == sector_count
    assert (page["first_share"], page["sigma2"]) == (expected["shares"][0], expected["singular_values"][1])
    weights = [row[1:] for row in csv.reader(io.StringIO(page.download_text("loadings")))][1:]
    assert np.array(weights, float).T.tolist() == expected["loadings"]


@pytest.mark.parametrize(("key", "count"), [("walks", 0), ("personality", 5)])
def test_bundled_tables_give_their_known_factor_counts(page, key, count):
    page.set_values(sample=key)
    assert page["factors_detected"] == count


@pytest.mark.parametrize(
    ("text", "matrix"),
    [
        ("3 2\n2 3\n2 -2", [[3, 2], [2, 3], [2, -2]]),
        ("4 11 14\n8 7 -2", [[4, 11, 14], [8, 7, -2]]),
        ("[[1,2],[3,4]]", [[1, 2], [3, 4]]),
        ("[[3,4]]", [[3, 4]]),
        ("[[3],[4]]", [[3], [4]]),
        ("[[0,0],[0,0]]", [[0, 0], [0, 0]]),
    ],
)
def test_a_pasted_matrix_gives_its_svd(page, text, matrix):
    page.upload_file(text.encode(), "pasted.txt")
    assert page["sigma1"] == pytest.approx(np.linalg.norm(matrix, 2))
    assert page["matrix_rank"] == np.linalg.matrix_rank(matrix) and "Singular values" in page.sections["verdict"]
    u, s, v = (
        pd.read_csv(io.StringIO(page.download_text(kind)), index_col=0).to_numpy()
        for kind in ("u", "singular-values", "loadings")
    )
    np.testing.assert_allclose(u * s[:, 0] @ v.T, matrix, atol=1e-12)


def test_a_prompt_keeps_the_previous_table_until_it_is_answered(page):
    page.upload_file(format_dated_table(simulate_prices(3)), "first.csv")
    page.set_values(transform="changes", rank="5")
    expected_sections = dict(page.sections)
    page.upload_file(AMBIGUOUS_DATES, "second.csv")
    assert "Day first</button>" in page.sections["prompt"] and page.table_name == "first.csv"
    assert page.reconnect().sections == page.sections

    page.send_request("cancel")
    assert page.sections == expected_sections
    page.upload_file(AMBIGUOUS_DATES, "second.csv")
    page.send_request("answer", "0")
    assert (page.table_name, page["columns_used"], page.state["values"].get("rank")) == ("second.csv", 3, None)


def test_an_upload_and_its_options_survive_a_bundled_table_and_a_reconnection(page):
    page.upload_file(format_survey())
    page.send_request("transform", "Q1", value="changes")
    page.set_values(columns="Q1,Q2,Q3", missing_values="99,-9", search="R1", rank="1")
    expected_sections = dict(page.sections)
    page.set_values(sample="walks")
    page = page.reconnect()
    assert page["columns_used"] == 20
    page.set_values(sample="own")
    assert page.sections == expected_sections and page["columns_used"] == 3
    page.send_request("remove")
    assert page.state["upload"] is None and page.client.held_bytes < 1000


def test_an_unusable_option_opens_a_prompt_that_names_the_cause(page):
    page.upload_file(format_survey())
    page.set_values(columns="Q1,Q2,Q33")
    assert "Q33" in page.sections["prompt"] and "Cancel" in page.sections["prompt"] and page["columns_used"] == 5


@pytest.mark.parametrize(
    "values", [{"rank": "x"}, {"roles": "[1]"}, {"roles": '{"a": 1}'}, {"sample": "other"}, {"transpose": "2"}]
)
def test_a_malformed_value_is_reported_by_name(page, values):
    assert next(iter(values)) in page.set_values(**values)["problems"][0]
    assert page["columns_used"] == 20


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"a\n1\n2\n5\n3\n", "one usable"),
        (b"a,b\nx,y\nz,w\n", "number"),
        (b"%PDF-1.4", "not a table"),
        (b"1," * 6000 + b"1\n", "5,000 columns"),
    ],
)
def test_a_refused_file_changes_nothing(page, content, cause):
    page.upload_file(format_survey())
    expected_sections, expected_state = dict(page.sections), page.state
    (problem,) = page.upload_file(content, "bad.csv")["problems"]
    assert cause in problem and problem.startswith("'bad.csv' was not used.")
    assert (page.sections, page.state) == (expected_sections, expected_state)


def test_the_sheet_marks_each_omission_with_its_reason(page):
    page.upload_file(b"Staff survey\nSpring\nConfidential\n" + format_survey())
    page.set_values(only_omissions="true")
    cells = page.component.tables["sheet"].cells
    assert strip_tags(cells["row"]) == ["1–3", "8"] and strip_tags(cells["c0"]) == ["", "R3"]
    assert strip_tags(cells["reason"])[1] == "Q2: text among numbers; missing cells"
    assert cells["c5"][1].startswith("<mark") and "omitted" in cells["c4"][1]


def test_the_colour_stays_when_another_column_is_left_out(page):
    long_names = [f"Q{index} {'How far do you agree with this statement? ' * 5}".strip() for index in range(50)]
    page.upload_file(format_survey(long_names))
    page.set_values(colour="Wing")
    page.send_request("role", long_names[7], value="ignore")
    assert page["columns_used"] == 50 and strip_tags([page.sections["groups"]]) == ["12"]


def test_a_column_outside_the_chosen_ones_can_be_added(page):
    page.upload_file(format_survey())
    page.set_values(columns="Q*")
    page.send_request("role", "Wing", value="value")
    assert page.analysis.prepared.data.columns == ("Wing", "Q1", "Q2", "Q3", "Q4")
    page.send_request("reset")
    assert page.state["values"] == {"sample": "own"}


def test_rows_are_listed_searched_and_exported_by_id(page):
    page.upload_file(format_survey())
    page.set_values(columns="Q*")
    assert strip_tags(page.component.tables["row-list"].cells["name"])[0] == "R17"
    page.set_values(search="r17")
    assert strip_tags(page.component.tables["row-list"].cells["name"]) == [
        "R17"
    ] and page.component.latest_update.selected_points == [16]
    assert "\n19,R17," in page.download_text("scores")


@pytest.mark.parametrize("filename", ["mine.csv", "pasted.txt"])
def test_downloads_omit_the_excluded_columns(page, filename):
    page.upload_file(format_survey(), filename)
    page.set_values(columns="Q*")
    for kind in ("report", "scores", "u", "loadings", "script"):
        assert not re.search("example.org|Legal", page.download_text(kind))
    page.set_values(colour="Team")
    assert "Legal" in page.download_text("scores") and "Legal" in page.download_text("report")


@pytest.mark.parametrize(
    ("content", "values"),
    [
        (format_survey(), {"columns": "Q*", "scale": "standardize"}),
        (format_survey(), {"missing": "impute"}),
        (format_dated_table(simulate_prices(2, 80)), {"columns": "S1,S2,S5", "start_date": "2020-02"}),
        (format_dated_table(simulate_prices(2, 80)), {"transform": "log-returns"}),
        (b"[[1,2],[3,4]]", {}),
    ],
)
def test_the_script_for_pasted_cells_needs_no_file(page, capsys, monkeypatch, content, values):
    page.upload_file(content, "pasted.txt")
    page.set_values(**values)
    assert page.state["prompt"] is None
    pca, _ = run_script(page.download_text("script"), capsys, monkeypatch)
    np.testing.assert_allclose(pca.factors.s, page.analysis.pca.factors.s)


def test_several_files_are_joined_and_their_script_replays(page, tmp_path, capsys, monkeypatch):
    prices = simulate_prices(1, column_count=3)
    files = [(f"{name}.csv", format_dated_table(prices[:, [index]], ["Close"])) for index, name in enumerate("ABC")]
    page.upload_files(*files)
    page.set_values(transform="log-returns", scale="none")
    returns = np.diff(np.log(prices), axis=0)
    assert page["sigma1"] == pytest.approx(np.linalg.norm(returns - returns.mean(axis=0), 2))
    monkeypatch.chdir(tmp_path)
    for name, content in files:
        (tmp_path / name).write_bytes(content)
    assert run_script(page.download_text("script"), capsys, monkeypatch)[0].factors.s[0] == pytest.approx(
        page["sigma1"]
    )


def test_the_script_for_a_bundled_table_runs(page, capsys, monkeypatch):
    page.set_values(sample="walks", scale="standardize")
    assert f"{page['first_share']:.1%}" in run_script(page.download_text("script"), capsys, monkeypatch)[1]


def test_names_are_escaped_everywhere(page):
    page.upload_file(format_dated_table(simulate_prices(2, column_count=6), [*MARKUP_NAMES, "A", "B"]), "'<b>.csv")
    report = page.download_text("report")
    for text in (
        *page.sections.values(),
        *page.component.tables["sheet"].titles.values(),
        *page.component.tables["row-list"].titles.values(),
        report,
    ):
        assert "<img" not in text and "<b>.csv" not in text
    assert "&lt;img" in report and not re.search(r"<script|<link|url\(|https?:", report)
    assert "\n'=1+1," in page.download_text("loadings")


@pytest.mark.parametrize("shape", [(3, 2), (4, 40), (11, 2), (12, 70)])
def test_view_options_out_of_range_are_clamped(page, shape):
    page.upload_file(format_dated_table(np.random.default_rng(0).normal(size=shape)))
    for number in ("5000", "0"):
        names = ("rank", "across", "up", "start", "series", "page", "column_page", "list_page", "selection")
        assert page.set_values(colour="none such", loadings="curves", **dict.fromkeys(names, number))["problems"] == []
        assert page["rows_used"] == shape[0] and "Loadings" in page.download_text("report")


def test_a_correlation_matrix_has_loadings_and_no_scores(page):
    page.upload_file(b",a,b,c\na,1,.5,.2\nb,.5,1,.3\nc,.2,.3,1")
    page.set_values(correlation="true")
    assert page["sigma1"] ** 2 == pytest.approx(np.linalg.eigvalsh([[1, 0.5, 0.2], [0.5, 1, 0.3], [0.2, 0.3, 1]])[-1])
    assert page.sections["loadings"] and not page.sections["scores"]


@pytest.mark.parametrize(
    ("names", "expected_order"),
    [
        (["500", "400", "450", "600"], [1, 2, 0, 3]),
        (["400 nm", "410 nm", "420 nm", "430 nm"], [0, 1, 2, 3]),
        (["10Y", "3M", "2Y", "6M"], [1, 3, 2, 0]),
        (["Q1", "Q2", "Q3", "Q7"], None),
        (["0", "1", "2", "3"], None),
        (["AAPL", "KO", "GE", "HD"], None),
    ],
)
def test_ordered_columns_are_detected(names, expected_order):
    table = svd_lab.read_table(pd.DataFrame(np.random.default_rng(0).normal(size=(20, 4)), columns=names))
    axis = find_column_axis(table)
    assert (axis and axis.order.tolist()) == expected_order


def test_sessions_share_a_bundled_analysis_and_hold_no_quota_for_it():
    first, second = Page(), Page()
    first.set_values(sample="walks")
    second.set_values(sample="walks")
    assert first.analysis is second.analysis and len(second.replies) == 1 and second.client.held_bytes < 1000
    second.set_values(scale="standardize")
    assert first.analysis.options == {} and second.analysis.prepared.source is first.analysis.prepared.source


def test_an_upload_counts_against_the_quota_and_is_freed_without_the_cycle_collector(page):
    page.upload_file(content := format_dated_table(simulate_prices(3)))
    assert page.resources.free_upload_bytes < 10**9 - len(content) - 2 * 300 * 12 * 8
    analysis = page.analysis
    references = [
        weakref.ref(item) for item in (analysis, analysis.source, analysis.prepared.data.values, analysis.pca.factors.u)
    ]
    del analysis
    gc.disable()
    try:
        page.resources.close_clients("session")
        assert [reference() for reference in references] == [None] * 4
    finally:
        gc.enable()
    assert page.resources.free_upload_bytes == 10**9


def test_a_plot_and_its_elements_are_collected_with_their_pane():
    figure = plots.plot_singular_values(np.array([3.0, 2.0]))
    references = [weakref.ref(PlotPane(figure).pane.object.state), weakref.ref(figure.elements[0])]
    del figure
    gc.collect()
    assert [reference() for reference in references] == [None, None]


def test_panes_are_drawn_visible_first_and_follow_a_new_table_with_the_same_models():
    component = WorkbenchComponent(WorkbenchState())
    root = component.get_root(Document())
    page = Page(component=component)
    page.send_single_request(Request("w", "workbench", "set", {"biplot": "false"}), None)
    reply = page.send_single_request(Request("w", "workbench", "more", {"visible_plots": "biplot"}), None)
    assert list(component.plots.panes) == ["biplot"] and "biplot" not in reply["pending_plots"]
    page.send_request("more")
    plots = {name: plot.pane.object.state for name, plot in component.plots.panes.items()}
    references = {name: plot.references() for name, plot in plots.items()}

    page.upload_file(b"[[3,0],[0,2],[0,0]]", "pasted.txt")
    assert plots["singular-values"].renderers[0].data_source.data["top"].tolist() == [3, 2]
    assert plots["factor-V"].renderers[0].data_source.data["image"][0][::-1].tolist() == [[1, 0], [0, 1]]
    assert {name: plot.references() for name, plot in plots.items()} == references
    assert root.references() == set(collect_models(root)) and len(plots) == 14


def test_plots_outside_the_viewport_wait_while_another_visitor_is_served(page):
    page.send_request("open")
    page.component.pending = {"angles": None}
    Page(page.resources).client.is_busy = True
    page.client.dispatch_request(Request("w", "workbench", "more", {"visible_plots": "scree"}), b"")
    assert decode_reply(page.messages[0]["reply"])["is_deferred"]
    assert not page.client.is_prefetch(Request("w", "workbench", "more", {"visible_plots": "scree angles"}))


def test_the_first_reply_has_plots_and_no_reply_has_a_running_verdict(page, monkeypatch):
    monkeypatch.setattr("svd_lab.workbench.client._STEP_SECONDS", 0)
    assert page.upload_file(format_dated_table(simulate_prices(3)))["sections"]["loadings"].count("data-plot") == 3
    progress = [reply["progress"] for reply in page.replies]
    assert len(progress) > 30 and progress == sorted(progress)
    verdicts = [reply["sections"]["verdict"] for reply in page.replies if "verdict" in reply["sections"]]
    headlines = {re.search(r'aria-live="polite">([^<]*)', verdict)[1] for verdict in verdicts}
    assert headlines == {"Testing against noise…", "At least 3 components stand out from noise."}


def test_a_rank_step_redraws_only_the_rebuild(page):
    page.set_values(sample="walks")
    page.set_values(rank="5")
    assert [figure.name for figure in page.component.latest_update.figures] == ["rebuilt-column", "kept-shares"]


def test_the_rebuild_matches_a_direct_truncation(page):
    values = np.random.default_rng(0).normal(size=(200, 5)) * [1, 10, 100, 3, 7] + 50
    page.upload_file(format_dated_table(values))
    page.set_values(scale="standardize", series="4")
    _, curve = page.component.figures["rebuilt-column"].elements
    mean, spread = values.mean(axis=0), values.std(axis=0, ddof=1)
    u, s, vt = np.linalg.svd((values - mean) / spread, full_matrices=False)
    expected = ((u[:, :2] * s[:2]) @ vt[:2] * spread + mean)[:, 3]
    np.testing.assert_allclose(curve["y"], expected[-plots.REBUILT_ROW_COUNT :], rtol=1e-6)
    expected_share = 1 - np.var(values[:, 3] - expected) / np.var(values[:, 3])
    assert plots.compute_kept_shares(page.analysis.pca, 3)[1][2] == pytest.approx(expected_share)


def test_the_halves_angles_match_scipy():
    values = np.diff(np.log(simulate_prices(3, day_count=301)), axis=0)
    first, second = (np.linalg.svd(half - half.mean(axis=0))[2] for half in np.split(values, 2))
    expected = [np.degrees(subspace_angles(first[:k].T, second[:k].T).max()) for k in range(1, 9)]
    np.testing.assert_allclose(compare_halves(values).angles, expected, atol=1e-6)


def test_the_biplot_draws_the_loadings_to_one_scale(page):
    page.upload_file(format_survey())
    vectors, loadings = page.component.figures["biplot"].elements[1], page.analysis.pca.loadings[:2].T
    ratios = np.column_stack([vectors["x1"], vectors["y1"]]) / loadings[np.argsort(-np.hypot(*loadings.T))]
    assert ratios.min() > 0 and np.ptp(ratios) < 1e-9


def test_a_long_table_is_subsampled_for_plots_only_and_keeps_its_outliers(page):
    values = np.random.default_rng(0).normal(size=(9000, 3))
    values[4321] = 7
    page.upload_file(format_dated_table(values))
    indices = page.component.figures["biplot"].elements[0]["row"]
    assert len(indices) <= MAX_PLOTTED_ROWS and 4321 in indices and "of 9,000 rows" in page.sections["scores"]
    assert page.download_text("scores").count("\n") == 9001


def test_long_names_stay_distinct():
    prefix = "Market yield on Treasury securities at "
    assert truncate_distinctly([f"{prefix}2 years", f"{prefix}10 years"]) == ["…2 years", "…10 years"]
    assert len(set(truncate_distinctly([f"{prefix}2 years", f"{prefix}10 years", "Other"]))) == 3


def test_the_viewer_takes_a_path_a_data_frame_or_an_array(tmp_path):
    values = np.random.default_rng(0).normal(size=(30, 3))
    frame = pd.DataFrame(values, columns=["a", "b", "c"])
    frame.to_csv(tmp_path / "table.csv", index=False)
    singular_values = np.linalg.svd(values - values.mean(axis=0), compute_uv=False)
    for data in (values, frame, tmp_path / "table.csv"):
        workbench = svd_lab.Workbench(data, scale="none")
        assert workbench.readouts["first_share"] == pytest.approx(singular_values[0] ** 2 / (singular_values**2).sum())
    workbench.data = [[3, 2], [2, 3], [2, -2]]
    assert workbench.readouts["matrix_rank"] == 2 and workbench.plan.kind == "matrix"
    component = pn.panel(workbench)
    assert isinstance(component, WorkbenchComponent)
    assert len(component.select(pn.pane.HoloViews)) == len(component.select(pn.widgets.Tabulator)) == 2


@pytest.mark.parametrize(("data", "options"), [("missing.csv", {}), ({"a": "b"}, {}), (np.eye(3), {"colums": "a"})])
def test_the_viewer_rejects_unusable_arguments(data, options):
    with pytest.raises(ValueError, match=r"missing\.csv|data must be|colums"):
        svd_lab.Workbench(data, **options)


def test_a_pane_after_rank_steps_has_the_columns_of_a_new_pane():
    def list_columns(pane):
        sources = [renderer.data_source.data for renderer in pane.pane.object.state.renderers]
        return [{name: list(column) for name, column in source.items()} for source in sources]

    state, renderer = WorkbenchState(), Renderer()
    figures = [each for each in renderer.render_update(state).figures if each.name in {"rebuilt-column", "kept-shares"}]
    panes = {figure.name: PlotPane(figure) for figure in figures}
    for values in ({"rank": "3"}, {"series": "2"}, {"rank": "0"}):
        state.set_values(values)
        figures = renderer.render_update(state).figures
        assert {figure.name for figure in figures} == panes.keys()
        for figure in figures:
            panes[figure.name].show_figure(figure)
            assert list_columns(panes[figure.name]) == list_columns(PlotPane(figure))
