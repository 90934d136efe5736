import re

import pytest

from svd_lab.kit import Equation, Frame, Matrix, Orbiting, Plane, Readout, Scene, Table


def list_element_parts(html):
    return re.findall(r'data-part="([^"]+)"', html)


def test_a_block_names_its_marks_and_handles_and_blocks_nest():
    plane = Plane("Title", "Description", 2)
    plane.marks.clear()
    with plane.part("outer"):
        plane.line([0, 1], [0, 1], label="A line")
        with plane.part("inner"):
            plane.arrow((1, 0))
            plane.handle("tip", 1, 0, "Tip")
    plane.points(0, 0)
    parts = [mark.get("parts") for mark in plane.serialize_marks()["marks"]]
    assert parts == [("outer",), ("outer",), ("outer", "inner"), None]
    assert list_element_parts(plane.render_html()) == ["outer inner"]


def test_subplots_terms_readouts_and_the_note_are_parts():
    scene = Scene("Title", "Description", Orbiting(), 1, part="scene")
    with scene.part("v1"):
        scene.arrow((1, 0, 0))
    equation = Equation(Matrix("A", [[1]]), "=", Matrix("U", [[1]], part="u"))
    frame = Frame([[scene], [equation, Table("", ["a"], [], part="table")]], [Readout("rank", "Rank", 1)])
    assert scene.serialize_marks()["marks"][0]["parts"] == ("v1",)
    assert list_element_parts(frame.render_html()) == ["scene", "u", "u", "table", "rank", "note"]


def test_a_transpose_sign_is_wrapped_and_the_text_around_it_is_escaped():
    html = Frame([], note="<b>Vᵀ</b>").render_html()
    assert '&lt;b&gt;V<span class="transpose">ᵀ</span>&lt;/b&gt;' in html


@pytest.mark.parametrize("name", ["", "two words"])
def test_a_part_name_with_whitespace_is_rejected(name):
    with pytest.raises(ValueError, match="no whitespace"), Plane("Title", "Description", 2).part(name):
        pass


def test_a_key_entry_belongs_to_the_parts_that_hold_every_mark_of_its_colour():
    plane = Plane("Title", "Description", 2, key={"fit": "first", "data": "second", "absent": "third"})
    plane.points(0, 0, "second")
    with plane.part("model"):
        plane.line([0, 1], [0, 1], "first")
        with plane.part("samples"):
            plane.points([0, 1], [0, 1], ["first", "second"])
    entries = re.findall(r'<span style="--swatch[^"]*"(?: data-part="([^"]+)")?>(\w+)', plane.render_html())
    assert entries == [("model", "fit"), ("", "data"), ("", "absent")]
