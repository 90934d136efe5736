"""The bounds and the product rule that singular values impose on eigenvalues."""

from random import Random

from svd_lab.practice.problems import ChoicePart, NumberPart, Problem, Slip

TITLE = "What singular values say about eigenvalues"
LESSON = "eigen-vs-singular"
OBJECTIVE = "relate"


def generate_problem(rng: Random) -> Problem:
    smallest, ratio, spread = rng.choice((2, 4, 6)), rng.randint(2, 3), rng.randint(1, 2)
    second = smallest * ratio
    first = second * spread
    largest, sign = first * ratio, rng.choice((-1, 1))
    return Problem(
        statement=f"A 2 × 2 matrix $A$ has singular values {largest} and {smallest}.",
        parts=[
            NumberPart(
                "By what factor does it multiply areas?",
                largest * smallest,
                [Slip("ratio", largest / smallest, "That is their ratio. Areas grow by the product.")],
                symbol=r"|\det A|",
            ),
            ChoicePart(
                "Which of these could be its eigenvalues?",
                f"${first}$ and ${sign * second}$",
                [
                    Slip(
                        "outside",
                        f"${2 * largest}$ and ${sign * smallest // 2}$",
                        r"The product is right, but no eigenvector can be stretched by more than $\sigma_1$.",
                    ),
                    Slip(
                        "large-product",
                        f"${largest}$ and ${sign * second}$",
                        r"Both lie within the bounds, but their product is too large for $|\det A|$.",
                    ),
                    Slip(
                        "small-product",
                        f"${first}$ and ${-sign * smallest}$",
                        r"Both lie within the bounds, but their product is too small for $|\det A|$.",
                    ),
                ],
            ),
        ],
        hints=[
            r"Every eigenvalue satisfies $\sigma_2 \le |\lambda| \le \sigma_1$.",
            r"Also $|\lambda_1 \lambda_2| = |\det A| = \sigma_1 \sigma_2$.",
        ],
        solution=[
            rf"$|\det A| = \sigma_1 \sigma_2 = {largest * smallest}$.",
            f"The sizes of the eigenvalues must multiply to {largest * smallest}, "
            f"and lie between {smallest} and {largest}. "
            f"Only ${first}$ and ${sign * second}$ do both.",
        ],
    )
