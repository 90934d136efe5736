"""The files of an export."""

import ast
import gzip
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from importlib.metadata import distribution
from pathlib import Path

from svd_lab.course.assets import PANEL_SCRIPTS, list_assets, read_asset
from svd_lab.course.page import Page
from svd_lab.course.placement import Placement
from svd_lab.course.site import Site
from svd_lab.data.bundle import FILES
from svd_lab.export.module_bundle import BUNDLE_ASSET, build_module_bundle
from svd_lab.export.offline import SERVICE_WORKER_ASSET
from svd_lab.kit.protocol.request import Request
from svd_lab.kit.protocol.session import Session
from svd_lab.runtime.build import LIBRARIES
from svd_lab.runtime.dependencies import find_data_files, find_source_files, iter_imports, list_widget_modules
from svd_lab.runtime.in_browser.upload_format import serialize_uploads
from svd_lab.runtime.publication import collect_python_files
from svd_lab.widgets.picture.upload import SourceFile

_EXPORT_DIRECTORY = Path(__file__).parent
_IMPORT_STATEMENT = re.compile(r"^[ \t]*((?:from|import) svd_lab[^(\n]*(?:\([^)]*\))?)", re.MULTILINE)


def iter_page_files(page: Page, path: str) -> Iterator[tuple[str, bytes]]:
    """Yield the page's HTML, and each widget's first frame, which is shown while Python starts."""
    directory = f"{path}/" if path else ""
    yield f"{directory}index.html", page.render_html().encode()
    for widget_id, placement in page.placements.items():
        yield from ((directory + name, content) for name, content in iter_placement_files(widget_id, placement))


def iter_placement_files(widget_id: str, placement: Placement) -> Iterator[tuple[str, bytes]]:
    """Yield the widget's first frame and, if it has any, the author's files as the browser's Python loads them."""
    session = Session({placement.widget_name: partial(placement.widget_class, **placement.uploads)})
    request = Request(widget_id, placement.widget_name, values=dict(placement.values))
    yield f"first-frame-{widget_id}.bin", session.handle_request(request)
    if placement.uploads:
        # The browser's Python cannot decode an image's original file.
        yield f"uploads-{widget_id}.bin", serialize_uploads(placement.uploads, omitted_types=(SourceFile,))


def iter_shared_files(site: Site, runtime_directory: Path, *, is_subset: bool) -> Iterator[tuple[str, bytes]]:
    """Yield the assets, the browser's Python and the licences. A subset gets only the data that its pages import."""
    excluded_assets = {*PANEL_SCRIPTS, SERVICE_WORKER_ASSET}
    yield from ((f"static/{name}", read_asset(name)) for name in list_assets() if name not in excluded_assets)
    yield "static/bokeh.min.js.bin", gzip.compress(read_asset("bokeh.min.js"), mtime=0)
    yield f"static/{BUNDLE_ASSET}", build_module_bundle()
    yield ".nojekyll", b""

    data_files = sorted(FILES.iterdir())
    if is_subset:
        module_names = [*list_widget_modules(site.widgets), *_iter_lesson_imports(site)]
        data_files = find_data_files(find_source_files(module_names))
    python_files = collect_python_files(runtime_directory, site.widgets, data_files)
    yield from ((f"python/{name}", content) for name, content in python_files.items())

    for path in (runtime_directory / "licences").rglob("*"):
        if path.is_file():
            yield path.relative_to(runtime_directory).as_posix(), path.read_bytes()
    yield from ((f"licences/{file.name}", file.read_bytes()) for file in (_EXPORT_DIRECTORY / "licences").iterdir())
    for name in ("svd-lab", "bokeh", *LIBRARIES):
        for file in distribution(name).files or ():
            if file.parts[0].endswith(".dist-info") and file.name.startswith("LICENSE"):
                yield f"licences/{name}/{file.name}", file.read_binary()


def _iter_lesson_imports(site: Site) -> Iterator[str]:
    for lesson in site.course.lessons.values():
        for statement in _IMPORT_STATEMENT.findall(lesson.body):
            with suppress(SyntaxError):  # prose that starts like an import
                yield from iter_imports(ast.parse(statement))
