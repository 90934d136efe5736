"""The `picture` widget."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial

from svd_lab.core.approximation.pictures import FactoredPicture, convert_to_greyscale, factor_picture
from svd_lab.core.approximation.truncation import stored_numbers
from svd_lab.core.arrays import Array
from svd_lab.core.linalg.decomposition import SVD
from svd_lab.data import photos
from svd_lab.kit import Choice, Count, Frame, Picture, Readout, Switch, Upload, Widget
from svd_lab.kit.download import Download
from svd_lab.kit.plots.picture import DeferredPicture
from svd_lab.kit.plots.subplot import Subplot
from svd_lab.kit.scratchpad import Scratchpad
from svd_lab.plotting import encode_png
from svd_lab.widgets.picture import pixels, plots
from svd_lab.widgets.picture.downloads import compute_leading_factors, encode_factors, reconstruct_pixels
from svd_lab.widgets.picture.entries import build_entries_row
from svd_lab.widgets.picture.margins import add_vector_margins
from svd_lab.widgets.picture.upload import read_full_size, read_upload

BYTES_PER_NUMBER = 4
THUMBNAIL_SIDE = 400  # pixels
HEIGHTS = {"all": (18.5, 13), "compare": (25,), "build": (22,), "vectors": (25,), "entries": (25,), "storage": (19, 12)}
GREYSCALE_VIEWS = ("vectors", "entries")

SCRATCHPAD_CODE = """\
from svd_lab.plotting import plot_lines, show_image

A = pixels.mean(axis=2) if pixels.ndim == 3 else pixels.astype(float)  # grey
U, s, Vt = np.linalg.svd(A, full_matrices=False)
show_image((U[:, :k] * s[:k]) @ Vt[:k])
plot_lines(s, log_y=True, title="Singular values")
"""


class PictureCompression(Widget):
    """A picture reconstructed from its first few rank-one terms: what they keep, what they lose and what they cost."""

    title = "Image compression"
    presets = {
        "Rank 1": {"image": "camera", "rank": 1},
        "Rank 50": {"image": "camera", "rank": 50},
        "Tartan": {"image": "tartan", "rank": 6},
        "Turned": {"image": "tartan-turned", "rank": 6},
        "Noise": {"image": "noise", "rank": 50},
    }
    challenges = {"least-rank": "Find the least rank whose error is under 10%."}
    parts = {
        "original": "The picture itself.",
        "reconstruction": "The sum of the first k terms.",
        "residual": "The original minus the reconstruction.",
        "term": "Term k alone.",
        "entries": "The numbers in a small block of the picture.",
        "kept": "The singular values that are kept.",
        "dropped": "The singular values that are dropped.",
        "flat_grey": "The share of the energy that a flat grey picture holds.",
        "raw_size": "The size of the raw pixels.",
    }
    downloads = {"picture": "Rank-k picture (PNG)", "factors": "Its factors (NumPy .npz)"}

    rank = Count(10, bounds=(1, 1024), log=True, play=30, label="Rank k", doc="How many rank-one terms to keep.")
    image = Choice("camera", options=photos.TITLES, label="Picture", doc="A picture from the gallery.")
    show = Choice(
        "all",
        options={
            "all": "Everything",
            "compare": "Original and rank k",
            "build": "Rank k and its last term",
            "vectors": "Singular vectors",
            "entries": "The numbers in it",
            "storage": "Error and size",
        },
        label="Show",
        doc="Which panels to show.",
    )
    margins = Choice(
        "both",
        options={"both": "u and v", "left": "u alone", "none": "Neither"},
        label="Vectors drawn",
        doc="Which singular vectors are drawn along the picture's edges.",
        minor=True,
    )
    colour = Switch(True, label="Colour", doc="Cut red, green and blue to rank k each, or work on one grey matrix.")
    clip = Switch(True, label="Clip to 0–255", doc="Without clipping, values out of range wrap round in 8 bits.")
    upload = Upload(
        read=read_upload,
        accept="image/*,.heic,.heif",
        megabytes=40,
        label="Your own picture",
        doc="It takes the gallery's place until you remove it.",
    )

    @property
    def source_pixels(self) -> Array:
        """The upload's uint8 pixels at the working size, or else the gallery picture's."""
        return photos.load(self.image).pixels if self.upload is None else self.upload.pixels

    @property
    def effective_rank(self) -> int:
        """`rank`, or the picture's term count if that is smaller. The frame's note reports a difference."""
        return min(int(self.rank), *self.source_pixels.shape[:2])

    def drag(self, handle: str, x: float, y: float) -> None:
        self.slide(rank=min(x, *self.source_pixels.shape[:2]))

    def build_scratchpad(self) -> Scratchpad:
        variables: dict[str, tuple[Array | int, str]] = {
            "pixels": (self._get_factored_picture().pixels, "the picture, as whole numbers from 0 to 255"),
            "k": (self.effective_rank, "the rank"),
        }
        return Scratchpad(variables, SCRATCHPAD_CODE)

    def view(self) -> Frame:
        picture, rank = self._get_factored_picture(), self.effective_rank
        truncators = self.remember(pixels.create_truncators, picture)
        compute_planes = cache(lambda: [truncate(rank) for truncate in truncators])
        errors = picture.errors.relative
        is_inactive = {
            "image": self.upload is not None,
            "presets": self.upload is not None,
            "colour": self.source_pixels.ndim == 2 or self.show in GREYSCALE_VIEWS,
            "clip": self.show in GREYSCALE_VIEWS,
            "margins": self.show != "vectors",
            "rank": self.show == "entries",
        }
        note = self._build_note(picture, compute_planes)
        if rank < self.rank:
            note = f"This picture's rank is at most {rank}, so that is shown in place of {self.rank}. {note}"
        return Frame(
            self._build_rows(picture, compute_planes),
            self._build_readouts(picture),
            note=note,
            credit=self._build_credit(),
            inactive=[name for name, value in is_inactive.items() if value],
            heights=HEIGHTS[self.show],
            limits={"rank": (1, len(picture.sizes))},
            achieved=["least-rank"] if errors[rank] < 0.1 <= errors[rank - 1] else [],
        )

    def download(self, kind: str) -> Download:
        if kind not in self.downloads:
            return super().download(kind)
        planes, rank = self._compute_full_size_factors(), self.effective_rank
        stem = f"rank-{rank}-{planes[0].vt.shape[1]}x{len(planes[0].u)}"
        if kind == "factors":
            return Download(f"{stem}.npz", "application/octet-stream", encode_factors(planes, rank))
        reconstruction = reconstruct_pixels(planes, rank, clip=self.clip or self.show in GREYSCALE_VIEWS)
        return Download(f"{stem}.png", "image/png", encode_png(reconstruction))

    def _get_factored_picture(self) -> FactoredPicture:
        grey = self.source_pixels.ndim == 3 and (not self.colour or self.show in GREYSCALE_VIEWS)
        if self.upload is None:
            return _factor_gallery_picture(self.image, grey)
        return self.remember(_factor_pixels, self.source_pixels, grey)

    def _compute_full_size_factors(self) -> Sequence[SVD]:
        picture = self._get_factored_picture()
        full_size = self.source_pixels if self.upload is None else read_full_size(self.upload)
        if full_size is self.source_pixels:
            return picture.planes
        if len(picture.planes) == 1:
            full_size = convert_to_greyscale(full_size)
        return compute_leading_factors(full_size, self.effective_rank)

    def _build_rows(self, picture: FactoredPicture, compute_planes: Callable[[], list[Array]]) -> list[list[Subplot]]:
        rank = self.effective_rank
        if self.show == "vectors":
            return [_build_vector_row(picture, rank, self.margins)]
        if self.show == "entries":
            return [build_entries_row(picture.pixels)]
        description = f"The reconstruction at rank {rank}, with an error of {picture.errors.relative[rank]:.1%}."
        render_pixels = partial(_render_reconstruction, picture, rank, compute_planes, self.clip)
        reconstruction = DeferredPicture(
            f"Rank {rank}", description, picture.pixels.shape, render_pixels, part="reconstruction"
        )
        original = Picture("Original", "The picture with all of its rank-one terms.", picture.pixels, part="original")
        if self.show == "compare":
            return [[original, reconstruction]]
        if self.show == "storage":
            size_plot = plots.plot_storage(picture, rank, BYTES_PER_NUMBER)
            return [[original, reconstruction], [plots.plot_error(picture, rank), size_plot]]
        stride = -(-max(picture.pixels.shape) // THUMBNAIL_SIDE) if self.show == "all" else 1
        term = Picture(
            f"Term {rank} is zero" if pixels.is_zero_term(picture, rank) else f"Term {rank}, contrast adjusted",
            "The outer product of one column and one row. Mid grey is zero.",
            pixels.render_term(picture, rank, stride),
            part="term",
        )
        if self.show == "build":
            return [[reconstruction, term]]
        residual = Picture(
            f"Residual × {pixels.RESIDUAL_GAIN}",
            f"The original minus rank {rank}. Mid grey is zero.",
            pixels.render_residual(picture, compute_planes(), stride),
            part="residual",
        )
        return [
            [original, reconstruction, residual],
            [term, plots.plot_spectrum(picture, rank), plots.plot_energy(picture, rank)],
        ]

    def _build_readouts(self, picture: FactoredPicture) -> list[Readout]:
        rank, raw_size = self.effective_rank, picture.pixels.size
        if self.show == "entries":
            return [Readout("pixel_count", "Entries in the matrix", raw_size, ",")]
        if self.show == "vectors":
            return [
                Readout("sigma", f"Singular value {rank}", picture.sizes[rank - 1], ",.0f"),
                Readout("term_numbers", "Numbers in u and v", sum(picture.pixels.shape), ","),
                Readout("pixel_count", "Pixels in their outer product", raw_size, ","),
            ]
        number_count = picture.stored_numbers(rank)
        size = BYTES_PER_NUMBER * number_count
        readouts = [
            Readout("relative_error", "Error", picture.errors.relative[rank], ".1%", colour="alert"),
            Readout("energy", "Energy kept", picture.errors.energy[rank], ".1%")
            if self.show == "all"
            else Readout("numbers_share", "Numbers, of raw pixels", number_count / raw_size, ".1%"),
            Readout("bytes", "Bytes", size, ","),
            Readout("bytes_share", "Bytes, of raw pixels", size / raw_size, ".1%"),
        ]
        if self.upload is not None and self.upload.file is not None:
            readouts.append(Readout("file_bytes", "Your file, bytes", len(self.upload.file.content), ","))
        return readouts

    def _build_note(self, picture: FactoredPicture, compute_planes: Callable[[], list[Array]]) -> str:
        rank = self.effective_rank
        if self.show == "entries":
            return "Each pixel is one entry of the matrix: 0 is black and 255 is white."
        if self.show == "vectors":
            if pixels.is_zero_term(picture, rank):
                return f"Singular value {rank} is zero, so this term adds nothing and its vectors are not drawn."
            return "Orange is positive and blue is negative. The product is light where the signs agree, else dark."
        if not self.clip:
            overflow = pixels.compute_overflow_fraction(compute_planes())
            return f"{overflow:.1%} of the values lie outside 0 to 255. Unclipped, −1 turns into 255."
        return " ".join([_describe_storage(picture, rank), *self._compare_with_file(len(picture.planes))])

    def _compare_with_file(self, plane_count: int) -> list[str]:
        if self.upload is None or (file := self.upload.file) is None:
            return []
        size = BYTES_PER_NUMBER * plane_count * stored_numbers(file.height, file.width, self.effective_rank)
        sentence = (
            f"At your file's own {file.width} × {file.height} pixels, the factors take {size:,} bytes: "
            f"{size / len(file.content):,.2f} times the file's size."
        )
        return [sentence]

    def _build_credit(self) -> str:
        height, width = self.source_pixels.shape[:2]
        if self.upload is not None:
            return f"Your picture, at a working size of {width} × {height} pixels."
        return f"{photos.load(self.image).credit} {width} × {height} pixels."


def _render_reconstruction(
    picture: FactoredPicture, rank: int, compute_planes: Callable[[], list[Array]], clip: bool, factor: int
) -> Array:
    planes = compute_planes() if factor == 1 else pixels.compute_reduced_planes(picture, rank, factor)
    return pixels.convert_to_pixels(planes, clip=clip)


def _describe_storage(picture: FactoredPicture, rank: int) -> str:
    if picture.errors.relative[rank] < 1e-5:
        return f"At rank {rank} the picture is whole: the error is too small to see."
    height, width = picture.pixels.shape[:2]
    number_count, raw_size = picture.stored_numbers(rank), picture.pixels.size
    prefix = "3 colours × " if len(picture.planes) > 1 else ""
    sentence = f"{prefix}{rank} × ({height} + {width} + 1) = {number_count:,} numbers stand in for {raw_size:,}."
    if BYTES_PER_NUMBER * number_count > raw_size:
        return f"{sentence} At {BYTES_PER_NUMBER} bytes each they outweigh the raw pixels."
    return sentence


def _build_vector_row(picture: FactoredPicture, rank: int, margins: str) -> list[Subplot]:
    """Return the greyscale `picture` and its term number `rank`, with the vectors that `margins` selects."""
    u, v = picture.planes[0].u[:, rank - 1], picture.planes[0].vt[rank - 1]
    if pixels.is_zero_term(picture, rank):
        u, v = 0 * u, 0 * v
    index = str(rank).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))
    title, description, drawn_vectors = {
        "none": ("The picture", "The picture in grey.", (None, None)),
        "left": (f"u{index} at the side", f"The picture, with left singular vector {rank} beside its rows.", (u, None)),
        "both": (
            f"u{index} at the side, v{index} on top",
            f"The picture, with left singular vector {rank} beside its rows and the right one above its columns.",
            (u, v),
        ),
    }[margins]
    return [
        Picture(title, description, add_vector_margins(picture.pixels, *drawn_vectors), part="original"),
        Picture(
            f"Their outer product, u{index}v{index}ᵀ",
            "Each pixel is its row's entry of u times its column's entry of v. Mid grey is zero.",
            add_vector_margins(pixels.render_term(picture, rank, 1), *drawn_vectors),
            part="term",
        ),
    ]


def _factor_pixels(source: Array, grey: bool) -> FactoredPicture:
    return factor_picture(convert_to_greyscale(source) if grey else source)


@lru_cache(maxsize=2 * len(photos.NAMES))
def _factor_gallery_picture(name: str, grey: bool) -> FactoredPicture:
    return _factor_pixels(photos.load(name).pixels, grey)
