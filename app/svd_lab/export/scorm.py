"""Writes a SCORM 1.2 package: the static site, a launcher that is its one SCO, and the manifest."""

import dataclasses
import tempfile
import zipfile
from collections.abc import Callable, Sequence
from pathlib import Path
from xml.etree import ElementTree

from svd_lab.course.assets import read_asset
from svd_lab.course.assignment import read_assignment
from svd_lab.course.page import TEMPLATES
from svd_lab.course.site import Site, load_site
from svd_lab.export.contents import iter_shared_files
from svd_lab.export.scorm_configuration import (
    PACKAGE_ID_PREFIX,
    ScormConfiguration,
    build_assignment_configuration,
    build_lessons_configuration,
)
from svd_lab.export.static_site import select_contents, write_pages
from svd_lab.runtime.build import get_runtime_directory
from svd_lab.runtime.files import create_zip, write_files

LAUNCHER_NAME = "launch.html"
MANIFEST_NAME = "imsmanifest.xml"


def export_scorm(
    output_path: Path,
    *,
    only: Sequence[str] = (),
    lessons_directory: Path | None = None,
    report: Callable[[str], None] = print,
) -> None:
    """Package the lessons, or the one assignment, named in `only`. On failure, raises ValueError and writes nothing."""
    try:
        _check_replaceable(output_path)
        site = load_site(lessons_directory, static=True)
        site = select_contents(site, only) if only else Site(site.course, static=True, assignments=())
        configuration = _build_configuration(site)
        report("\n".join(site.describe_contents()))
        runtime_directory = get_runtime_directory(report)
        output_path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=output_path.parent, prefix=f".{output_path.name}-") as scratch:
            build_directory, archive_path = Path(scratch, "build"), Path(scratch, "package.zip")
            write_files(build_directory, iter_shared_files(site, runtime_directory, is_subset=bool(only)))
            write_pages(site, build_directory, report)
            archive_path.write_bytes(_create_package(site, configuration, build_directory))
            archive_path.replace(output_path)
    except OSError as error:
        raise ValueError(f"Cannot write the package: {error}") from None
    report(
        f"Wrote {output_path} ({output_path.stat().st_size / 1e6:.1f} MB), a SCORM 1.2 package that scores "
        f"{len(configuration.items)} items. Marks computed in a browser suit homework, not exams."
    )


def _build_configuration(site: Site) -> ScormConfiguration:
    assignment_paths = list(site.assignment_files.values())
    if len(assignment_paths) == 1 and not site.course.lessons:
        return build_assignment_configuration(site, read_assignment(assignment_paths[0]))
    if site.course.lessons and not assignment_paths:
        return build_lessons_configuration(site)
    raise ValueError("A SCORM package reports one score, so --only must name either lessons or one assignment.")


def _create_package(site: Site, configuration: ScormConfiguration, site_directory: Path) -> bytes:
    paths = sorted(path for path in site_directory.rglob("*") if path.is_file() and path.name != ".nojekyll")
    files = {path.relative_to(site_directory).as_posix(): path.read_bytes() for path in paths}
    files["static/js/offline/register.js"] = read_asset("js/scorm/index-links.js")
    launcher = site.build_page("scorm_launcher", "", configuration=dataclasses.asdict(configuration))
    files[LAUNCHER_NAME] = launcher.render_html().encode()
    manifest = TEMPLATES.get_template(MANIFEST_NAME).render(
        configuration=configuration, launcher_name=LAUNCHER_NAME, filenames=files
    )
    return create_zip([(MANIFEST_NAME, manifest.encode()), *files.items()])


def _check_replaceable(path: Path) -> None:
    """Raise ValueError unless `path` ends in .zip, and is new or an earlier package."""
    if path.suffix.lower() != ".zip":
        raise ValueError(f"With --scorm, the output must be a file ending in .zip; got {path}.")
    if path.exists() and not _read_package_id(path).startswith(PACKAGE_ID_PREFIX):
        raise ValueError(f"{path} exists and was not written by `svd-lab export --scorm`. Choose another name.")


def _read_package_id(path: Path) -> str:
    try:
        with zipfile.ZipFile(path) as archive:
            return ElementTree.fromstring(archive.read(MANIFEST_NAME)).get("identifier", "")
    except (OSError, KeyError, zipfile.BadZipFile, ElementTree.ParseError):
        return ""
