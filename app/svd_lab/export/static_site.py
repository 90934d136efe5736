"""Writes an export atomically, and never over files that would be lost."""

import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from svd_lab.course.site import Site, load_site
from svd_lab.export.contents import iter_page_files, iter_shared_files
from svd_lab.export.manifest import check_replaceable, write_manifest
from svd_lab.export.offline import write_service_worker
from svd_lab.runtime.build import get_runtime_directory
from svd_lab.runtime.files import write_files
from svd_lab.widgets import CATALOGUE


def export_site(
    output_directory: Path,
    *,
    only: Sequence[str] = (),
    lessons_directory: Path | None = None,
    replace: bool = False,
    report: Callable[[str], None] = print,
) -> None:
    """Write the course to `output_directory`. On failure, raises ValueError and leaves that directory unchanged."""
    output_directory = output_directory.resolve()
    try:
        site = load_site(lessons_directory, static=True)
        page_names = None
        if only:
            site = select_contents(site, only)
            page_names = {f"{path}/index.html" for path in site.page_paths}
        check_replaceable(output_directory, page_names, replace=replace)
        report("\n".join(site.describe_contents()))
        runtime_directory = get_runtime_directory(report)
        output_directory.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=output_directory.parent, prefix=f".{output_directory.name}-") as scratch:
            build_directory = Path(scratch, "build")
            write_files(build_directory, iter_shared_files(site, runtime_directory, is_subset=bool(only)))
            write_pages(site, build_directory, report)
            write_service_worker(build_directory)
            write_manifest(build_directory)
            check_replaceable(output_directory, page_names, replace=replace)
            _swap_contents(build_directory, output_directory, Path(scratch, "backup"))
    except OSError as error:
        raise ValueError(f"Cannot write the export: {error}") from None
    report(
        f"Wrote {output_directory}. Upload it to any web host, or try it with: "
        f"python -m http.server -d {output_directory}"
    )


def select_contents(site: Site, names: Sequence[str]) -> Site:
    """A name that is both a lesson's and a widget's means the lesson; embed/<name> means the widget."""
    slugs, widget_names, assignment_names, deck_slugs = set[str](), set[str](), set[str](), set[str]()
    for name in names:
        if (slug := name.removeprefix("lessons/")) in site.course.lessons:
            slugs.add(slug)
            widget_names.update(each.widget_name for each in site.get_page(f"lessons/{slug}").placements.values())
        elif (assignment_name := name.removeprefix("assignments/")) in site.assignment_files:
            assignment_names.add(assignment_name)
            widget_names.add("practice")
        elif (widget_name := name.removeprefix("embed/")) in CATALOGUE:
            widget_names.add(widget_name)
        elif (deck_slug := name.removeprefix("slides/")) in site.decks:
            deck_slugs.add(deck_slug)
            widget_names.update(each.widget_name for each in site.get_page(f"slides/{deck_slug}").placements.values())
        else:
            other_paths = (path for path in site.page_paths if path.startswith(("slides/", "assignments/")))
            known = ", ".join([*site.course.lessons, *other_paths])
            raise ValueError(f"“{name}” is neither a widget (see `svd-lab widgets`) nor one of these: {known}.")
    return Site(
        site.course.select_lessons(slugs),
        static=True,
        widgets=sorted(widget_names),
        assignments=sorted(assignment_names),
        decks=deck_slugs,
    )


def write_pages(site: Site, directory: Path, report: Callable[[str], None]) -> None:
    for index, path in enumerate(site.page_paths):
        if index % 25 == 0:
            report(f"Writing pages: {index} of {len(site.page_paths)}")
        write_files(directory, iter_page_files(site.get_page(path), path))
    write_files(directory, ((path, site.read_file(path)) for path in site.file_paths))


def _swap_contents(source_directory: Path, output_directory: Path, backup_directory: Path) -> None:
    """Move the entries, not the directory itself, which may be a shell's or a web server's working directory."""
    backup_directory.mkdir()
    output_directory.mkdir(exist_ok=True)
    moves = [(path, backup_directory / path.name) for path in output_directory.iterdir()]
    moves += [(path, output_directory / path.name) for path in source_directory.iterdir()]
    for move_count, (source, destination) in enumerate(moves):
        try:
            source.rename(destination)
        except BaseException:
            for original_path, moved_path in reversed(moves[:move_count]):
                moved_path.rename(original_path)
            raise
