"""The derivation that the greatest squared stretch is the greatest eigenvalue of AᵀA."""

from random import Random

from svd_lab.practice.problems import Line, Problem, Slip, draw_derivation_part

TITLE = "The maximum of the Rayleigh quotient"
LESSON = "by-hand"
OBJECTIVE = "derive"

LINES = [
    Line(
        r"Take orthonormal eigenvectors $v_i$ of $A^\top A$, with eigenvalues $\lambda_1 \ge \dots \ge \lambda_n$.",
        r"$A^\top A$ is symmetric, so the spectral theorem applies.",
    ),
    Line(
        r"Write the unit vector $x$ as $\sum c_i v_i$. Then $\sum c_i^2 = 1$.",
        "In an orthonormal basis, the squared length is the sum of the squared coordinates.",
        [
            Slip(
                "sum",
                r"Write the unit vector $x$ as $\sum c_i v_i$. Then $\sum c_i = 1$.",
                "It is the squares that add up to 1.",
            ),
            Slip(
                "each",
                r"Write the unit vector $x$ as $\sum c_i v_i$. Then every $|c_i| = 1$.",
                r"That would give $x$ length $\sqrt{n}$.",
            ),
        ],
    ),
    Line(
        r"$x^\top A^\top A x = \sum \lambda_i c_i^2$.",
        r"The cross terms vanish, because $v_i^\top v_j = 0$ for $i \ne j$.",
        [
            Slip(
                "square",
                r"$x^\top A^\top A x = \sum \lambda_i^2 c_i^2$.",
                r"$A^\top A$ acts once, so each $\lambda_i$ appears once.",
            ),
            Slip("linear", r"$x^\top A^\top A x = \sum \lambda_i c_i$.", "$x$ appears twice, so each $c_i$ does too."),
        ],
    ),
    Line(
        r"That sum is at most $\lambda_1 \sum c_i^2 = \lambda_1$.",
        r"No eigenvalue exceeds $\lambda_1$, and no $c_i^2$ is negative.",
        [
            Slip(
                "direction",
                r"That sum is at least $\lambda_1 \sum c_i^2 = \lambda_1$.",
                r"Replacing each $\lambda_i$ by $\lambda_1$ cannot make the sum smaller.",
            ),
            Slip(
                "smallest",
                r"That sum is at most $\lambda_n \sum c_i^2 = \lambda_n$.",
                r"$\lambda_n$ gives the lower bound.",
            ),
        ],
    ),
    Line(
        r"This bound is reached at $x = v_1$, so it is the maximum.",
        "There $c_1 = 1$, and the other coordinates are 0.",
        [
            Slip(
                "last",
                r"This bound is reached at $x = v_n$, so it is the maximum.",
                r"$x = v_n$ gives $\lambda_n$, the minimum.",
            ),
            Slip(
                "every",
                r"This bound is reached at every $x = v_i$, so it is the maximum.",
                r"$x = v_i$ gives $\lambda_i$, which may be smaller.",
            ),
        ],
    ),
]


def generate_problem(rng: Random) -> Problem:
    return Problem(
        statement=r"Show that, over unit vectors $x$, the maximum of $\|Ax\|^2 = x^\top A^\top A x$ is the largest "
        r"eigenvalue of $A^\top A$.",
        parts=[draw_derivation_part(rng, LINES)],
        hints=[
            "Work in a basis of eigenvectors, where that squared length is a weighted average of the eigenvalues.",
            "A maximum needs two things: a bound that always holds, and a vector that reaches it.",
        ],
        solution=[f"{line.text} {line.reason}" for line in LINES],
    )
