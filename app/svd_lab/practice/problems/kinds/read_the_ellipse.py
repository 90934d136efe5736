"""The SVD of a 2 x 2 matrix from the semi-axes of its ellipse."""

from random import Random

import numpy as np

from svd_lab.practice.problems import (
    ListPart,
    Problem,
    Slip,
    VectorPart,
    draw_svd,
    format_exact,
    format_list,
    format_tuple,
)

TITLE = "Read the ellipse"
LESSON = "rotate-stretch-rotate"
OBJECTIVE = "see"


def generate_problem(rng: Random) -> Problem:
    svd = draw_svd(rng, 2, 2, limit=7)
    inputs, order = svd.v_directions, rng.sample([0, 1], 2)
    outputs = svd.matrix @ inputs
    input_lengths, output_lengths = np.linalg.norm(inputs, axis=0), np.linalg.norm(outputs, axis=0)
    maps = " and ".join(f"${format_tuple(inputs[:, index])}$ to ${format_tuple(outputs[:, index])}$" for index in order)
    return Problem(
        statement=f"A matrix sends {maps}. The two inputs are perpendicular, and so are the two outputs. The matrix "
        "turns the unit circle into an ellipse.",
        parts=[
            ListPart(
                "How long are the ellipse's half-axes, longest first?",
                svd.values,
                [
                    Slip("input-length", output_lengths, "The inputs are not unit vectors. Divide by their lengths."),
                    Slip("diameter", 2 * svd.values, "Measure from the centre, not right across."),
                ],
                symbol=r"\sigma_1, \sigma_2",
            ),
            VectorPart(
                "Find a unit vector along its long axis.",
                svd.u[:, 0],
                [
                    Slip("input", svd.v[:, 0], "That is the input $v_1$. The ellipse is made of outputs."),
                    Slip("short-axis", svd.u[:, 1], "That is the short axis."),
                ],
                symbol="u_1",
                up_to="sign",
            ),
        ],
        hints=[
            "Perpendicular inputs with perpendicular outputs lie along the singular vectors.",
            "A singular value is a stretch: the length of an output over the length of its input.",
        ],
        solution=[
            "These inputs stay perpendicular, so they lie along $v_1$ and $v_2$, and the outputs along the axes.",
            f"Each input has length ${format_exact(input_lengths[0])}$, and the outputs have lengths "
            f"${format_list(output_lengths)}$. The stretches are ${format_list(svd.values)}$.",
            f"The long axis lies along ${format_tuple(outputs[:, 0])}$. Divide that by its length to get $u_1$.",
        ],
    )
