import asyncio
import csv
import io
import json
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

from svd_lab.kit import Axis, Count, Frame, Picture, Plot, Readout, Text, Upload, Widget
from svd_lab.kit.protocol.coalescing import MAX_BATCH_SIZE, RequestCoalescer
from svd_lab.kit.protocol.encoding import decode_reply
from svd_lab.kit.protocol.frame_serializer import FrameSerializer
from svd_lab.kit.protocol.request import Request
from svd_lab.kit.protocol.session import MAX_WIDGET_COUNT, Session
from svd_lab.server.pooled_client import PooledClient
from svd_lab.widgets import CATALOGUE

PIXELS = np.random.default_rng(0).uniform(-50, 300, (200, 200))


def read_number(content, filename):
    if not content.isdigit():
        raise ValueError(f"{filename} is not a number.")
    return int(content)


class Sample(Widget):
    title = "Sample"
    steps = Count(1, bounds=(0, 9), label="Steps", doc="")
    words = Text("", label="Words", doc="")
    own = Upload(read=read_number, accept="", megabytes=1, label="File", doc="")

    def view(self):
        for step in range(1, 9 // (9 // self.steps) + 1):  # fails at 0 steps
            plot = Plot("Plot", self.words, Axis(0, 9), Axis(0, 9))
            plot.points([step], [1], tips=[self.words])
            readouts = [Readout("step", "Step", step), Readout("own", "Own", self.own)]
            yield Frame([[plot, Picture("Picture", "", PIXELS)]], readouts, progress=step / self.steps)


@pytest.fixture
def send_request():
    session = Session({"sample": Sample, "ellipse": CATALOGUE["ellipse"]})

    def send(action="show", widget="sample", subject="", content=b"", id=None, **values):
        request = Request(id or widget, widget, action, values, subject=subject, filename="mine.txt")
        return decode_reply(session.handle_request(request, content))

    return send


@pytest.mark.parametrize("text", ["nan", "inf", "1e999", "2e6", "", "two", "1,500", "<script>"])
def test_a_bad_value_is_reported_and_corrected_while_valid_values_are_applied(send_request, text):
    reply = send_request(widget="ellipse", a=text, b="0", c="0")
    assert reply["problems"] == [f"a must be a number from −1,000,000 to 1,000,000, not “{text}”. Using 2."]
    assert reply["corrections"] == {"a": "2"}
    assert 'name="det" data-value="6' in reply["html"]


def submit_entries(name, entries, **values):
    return decode_reply(Session(CATALOGUE).handle_request(Request("w", name, values=values, entries=entries)))


@pytest.mark.parametrize(("text", "expected"), [("1/3", 1 / 3), ("1,5", 1.5), ("sqrt 2", 2**0.5), ("−11", -11)])
def test_an_entry_may_be_an_expression_and_may_exceed_its_slider(text, expected):
    assert float(submit_entries("ellipse", {"a": text})["corrections"]["a"]) == expected


def test_an_entry_is_bound_by_the_limits_of_the_frame_for_the_values_sent_with_it():
    reply = submit_entries("topics", {"rank": "50"})
    assert reply["entries"] == {"rank": {"problem": "“50” is not a whole number from 1 to 9."}}
    assert reply["corrections"] == {}
    assert submit_entries("topics", {"rank": "50"}, corpus="addresses")["corrections"] == {"rank": "50"}


def test_each_cell_is_used_or_rejected_by_itself():
    reply = submit_entries("rate-risk", {"holdings:0": "-2,5", "holdings:1": "x", "holdings:8": "1", "holdings": "1"})
    assert reply["corrections"] == {"holdings": "-2.5,0,0,100,0,0,0,0"}
    assert ["problem" in result for result in reply["entries"].values()] == [False, True, True, True]


def test_an_unknown_setting_advises_a_reload(send_request):
    assert "reload" in send_request(widget="ellipse", renamed="1")["problems"][-1]


def test_reset_and_remove_return_to_the_opening_state_after_a_restore():
    table = "\n".join(",".join(map(str, row)) for row in np.random.default_rng(0).normal(size=(50, 6))).encode()
    restore = Request("w", "noise-band", "restore", {"n": "4"}, previous_values={"n": "77"}, subject="table")
    for values, expected in (({}, 77), ({"n": "88"}, 88)):
        session = Session(CATALOGUE)
        session.handle_request(restore, table)
        session.handle_request(Request("w", "noise-band", "forget", values))
        assert session.states["w"].model.n == expected


def test_only_changed_drawings_are_sent(send_request):
    assert all(send_request()["drawings"])
    assert [drawing is None for drawing in send_request(words="new")["drawings"]] == [False, True]


def test_a_picture_is_lossy_until_settled_then_lossless_and_clipped(send_request):
    assert send_request()["rough"]
    settled = send_request("settle")
    assert not settled["rough"]
    decoded_pixels = np.asarray(Image.open(io.BytesIO(settled["drawings"][1]["file"])))
    np.testing.assert_array_equal(decoded_pixels, np.clip(PIXELS, 0, 255).round())


def request_picture(session, action="show", byte_budget=None, **values):
    reply = session.handle_request(Request("w", "picture", action, values, byte_budget=byte_budget))
    return len(reply), decode_reply(reply)


@pytest.mark.parametrize("byte_budget", [15_000, 25_000, 40_000])
def test_a_moving_picture_fits_the_byte_budget_and_is_exact_at_rest(byte_budget):
    session, reference = Session(CATALOGUE), Session(CATALOGUE)
    for each in (session, reference):
        request_picture(each, show="compare", image="astronaut")
    full_size, full_reply = request_picture(reference, rank="90")
    size, reply = request_picture(session, byte_budget=byte_budget, rank="90")
    assert byte_budget / 2.5 < size <= byte_budget < full_size
    drawing = reply["drawings"][1]
    assert list(np.asarray(Image.open(io.BytesIO(drawing["file"]))).shape) == drawing["shape"]
    assert reply["html"] == full_reply["html"]
    settled = request_picture(session, "settle", byte_budget)[1]["drawings"][1]
    expected_pixels = session.states["w"].model.final_frame().subplots[1].pixels
    np.testing.assert_array_equal(Image.open(io.BytesIO(settled["file"])), expected_pixels)
    recovered, expected = (request_picture(each, byte_budget=10**6, rank="91")[1] for each in (session, reference))
    np.testing.assert_array_equal(recovered["drawings"][1]["file"], expected["drawings"][1]["file"])


@pytest.mark.parametrize(
    ("picture_width", "expected_width"), [(None, 512), (900, 512), (320, 512), (300, 256), (40, 170)]
)
def test_a_moving_picture_is_reduced_towards_its_width_on_screen(picture_width, expected_width):
    session = Session(CATALOGUE)
    moving, settled = (
        decode_reply(session.handle_request(Request("w", "picture", action, picture_width=picture_width)))
        for action in ("show", "settle")
    )
    assert moving["drawings"][1]["shape"][1] == expected_width
    assert settled["drawings"][1]["shape"][1] == 512


def test_a_reduced_moving_picture_matches_the_exact_one():
    session = Session(CATALOGUE)
    moving, settled = (
        decode_reply(session.handle_request(Request("w", "picture", action, {"image": "coffee"}, picture_width=300)))
        for action in ("show", "settle")
    )
    reduced, exact = (Image.open(io.BytesIO(reply["drawings"][1]["file"])) for reply in (moving, settled))
    assert np.abs(np.asarray(reduced, float) - np.asarray(exact.reduce(2))).mean() < 3


def test_a_writable_picture_that_changes_in_place_is_sent_again():
    pixels, serializer = np.zeros((200, 200), np.uint8), FrameSerializer()
    frame = Frame([[Picture("", "", pixels)]])
    serializer.serialize_frame(frame, lossless=False)
    assert serializer.serialize_frame(frame, lossless=False)["drawings"] == [None]
    pixels[0, 0] = 1
    assert serializer.serialize_frame(frame, lossless=False)["drawings"] != [None]


def coalesce_requests(requests):
    coalescer = RequestCoalescer()
    batches = [batch for request in requests if (batch := coalescer.add_request(request))]
    return [coalescer.close_batch(batch) for batch in batches]


def test_only_consecutive_steps_of_one_widget_and_one_drag_are_coalesced():
    step, release = Request("w", "ellipse", dragging=True), Request("w", "ellipse")
    entry, download = Request("w", "ellipse", entries={"a": "1"}), Request("w", "ellipse", "download")
    requests = [step, Request("other", "ellipse"), step, step, release, entry, release, download, release, release]
    assert [len(request.superseded) for request in coalesce_requests(requests)] == [2, 0, 0, 0, 0, 0, 1]
    assert len(coalesce_requests([step] * (MAX_BATCH_SIZE + 1))) == 2


def test_a_request_does_not_join_a_batch_that_has_started():
    coalescer, step = RequestCoalescer(), Request("w", "ellipse")
    coalescer.close_batch(coalescer.add_request(step))
    assert coalescer.add_request(step) == [step]


def test_a_coalesced_reply_holds_the_latest_frame_and_every_correction():
    requests = [
        Request("w", "ellipse", values={"b": "0", "d": "x"}),
        Request("w", "ellipse", subject="column 1", point=[1, 2]),
        Request("w", "ellipse", values={"a": "4"}),
    ]
    reply = decode_reply(Session(CATALOGUE).handle_request(*coalesce_requests(requests)))
    assert (reply["superseded_count"], len(reply["problems"])) == (2, 1)
    assert reply["corrections"] == {"c": "2", "d": "3"}
    assert 'name="det" data-value="12' in reply["html"]


def test_the_server_renders_only_the_latest_of_the_steps_that_arrive_during_a_computation():
    async def collect_replies():
        messages = asyncio.Queue()

        async def run_in_executor(executor_name, function, *arguments):
            if not client.session.states:
                for value in "345":
                    client.receive_request(Request("w", "ellipse", values={"a": value}))
            return function(*arguments)

        resources = SimpleNamespace(clients_by_session={}, run_in_executor=run_in_executor)
        client = PooledClient(resources, "session", Session(CATALOGUE), messages.put_nowait)
        client.receive_request(Request("w", "ellipse"))
        return [decode_reply((await asyncio.wait_for(messages.get(), 60))["reply"]) for _ in range(2)]

    replies = asyncio.run(collect_replies())
    assert [reply["superseded_count"] for reply in replies] == [0, 2]
    assert 'name="det" data-value="17' in replies[1]["html"]


def test_coalescing_keeps_every_point_of_a_stroke():
    requests = [Request("w", "draw-digit", subject="pad", point=[x, 2 * x], dragging=True) for x in range(5, 12)]
    separate, coalesced = Session(CATALOGUE), Session(CATALOGUE)
    for request in requests:
        separate.handle_request(request)
    coalesced.handle_request(*coalesce_requests(requests))
    assert coalesced.states["w"].model.strokes == separate.states["w"].model.strokes


def test_an_error_reply_also_answers_the_superseded_requests():
    requests = [Request("w", "sample", values={"steps": steps}) for steps in "10"]
    reply = decode_reply(Session({"sample": Sample}).handle_request(*coalesce_requests(requests)))
    assert reply["refused"] and reply["superseded_count"] == 1


def test_sync_sets_values_without_a_frame_and_the_next_frame_has_every_drawing(send_request):
    send_request()
    assert "html" not in send_request("sync", words="synchronized")
    reply = send_request()
    assert all(reply["drawings"]) and "synchronized" in reply["html"]


def test_slow_work_comes_a_frame_at_a_time_and_is_dropped_when_a_value_changes(send_request):
    assert send_request(steps="9")["more"]
    assert 'name="step" data-value="2"' in send_request("more")["html"]
    assert 'name="step" data-value="1"' in send_request(steps="3")["html"]
    assert [send_request("more")["more"] for _ in range(2)] == [True, False]


def test_a_failing_widget_replies_with_an_error_and_recovers(send_request):
    assert send_request(steps="0")["refused"]
    assert send_request(widget="ellipse")["problems"] == []
    assert all(send_request(steps="1")["drawings"])


def test_a_rejected_file_leaves_the_previous_upload(send_request):
    send_request("upload", subject="own", content=b"42")
    assert send_request("upload", subject="own", content=b"x")["problems"] == ["mine.txt is not a number."]
    assert "limit of 1 MB" in send_request("upload", subject="own", content=b"1" * 1_000_001)["problems"][0]
    assert 'name="own" data-value="42"' in send_request()["html"]
    assert 'name="own" data-value=""' in send_request("forget")["html"]


def test_a_file_sent_again_after_a_reconnection_leaves_the_controls_as_they_were():
    table = "\n".join(",".join(map(str, row)) for row in np.random.default_rng(0).normal(size=(50, 6))).encode()

    def get_corrections(action):
        request = Request("w", "noise-band", action, {"n": "4", "t": "30"}, subject="table", filename="mine.csv")
        return decode_reply(Session(CATALOGUE).handle_request(request, table))["corrections"]

    assert get_corrections("upload") == {"n": "6", "t": "50"}
    assert get_corrections("restore") == {}


def test_text_stays_text_in_the_page_and_in_a_spreadsheet(send_request):
    words = '=1+1"><img src=x>'
    assert "<img" not in send_request(words=words)["html"]
    rows = list(csv.reader(io.StringIO(send_request("download", words=words)["download"]["text"])))
    assert rows[-1] == ["Plot", f"'{words}", "1.0", "1.0"]


def test_the_widget_count_of_a_page_is_limited(send_request):
    replies = [send_request(widget="ellipse", id=str(index)) for index in range(MAX_WIDGET_COUNT + 1)]
    assert ["refused" in reply for reply in replies] == [False] * MAX_WIDGET_COUNT + [True]


@pytest.mark.parametrize(
    "extra",
    [
        {"values": {"a": 1}},
        {"values": []},
        {"point": [1]},
        {"point": "ab"},
        {"point": [10**400, 0]},
        {"x": 1},
        {"byte_budget": "1"},
        {"picture_width": 0},
        {"byte_budget": float("nan")},
        {"superseded": [{}]},
    ],
)
def test_malformed_requests_are_refused(extra):
    with pytest.raises(ValueError, match="Malformed"):
        Request.parse(json.dumps({"id": "a", "widget": "b", **extra}))


@pytest.mark.parametrize("name", CATALOGUE)
def test_fuzzed_options_are_refused_or_read_back_exactly(name):
    rng = np.random.default_rng(0)
    fragments = [
        "",
        "-",
        "−",
        "1",
        "0",
        "9" * 30,
        ".",
        "e",
        ",",
        "nan",
        "inf",
        " ",
        "\0",
        "٣",
        "_",
        "2020-",
        "02-",
        "\ud800",
    ]
    widget = CATALOGUE[name]()
    for parameter in widget.get_fields():
        for _ in range(40):
            widget.set_serialized_values(
                {
                    parameter: "".join(
                        fragments[index] for index in rng.integers(len(fragments), size=rng.integers(1, 4))
                    )
                }
            )
    restored_widget = CATALOGUE[name]()
    assert restored_widget.set_serialized_values(widget.serialize_values()) == []
    assert [getattr(restored_widget, field_name) for field_name in restored_widget.get_fields()] == [
        getattr(widget, field_name) for field_name in widget.get_fields()
    ]
