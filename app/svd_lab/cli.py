"""The `svd-lab` command. Each subcommand imports what it needs, so that --help answers at once."""

import argparse
import io
import json
import os
import re
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from svd_lab import __version__
from svd_lab.authoring import commands as authoring_commands
from svd_lab.grading import command as grade_command
from svd_lab.inputs import command as analyze_command
from svd_lab.practice import command as solve_command

_BLAS_THREAD_VARIABLES = ("OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS", "MKL_NUM_THREADS")


def main(argv: Sequence[str] | None = None) -> int:
    argv = list(sys.argv[1:] if argv is None else argv)
    if not argv or (argv[0].startswith("-") and argv[0] not in {"-h", "--help", "--version"}):
        argv.insert(0, "serve")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Windows redirects output in a code page that lacks σ
    arguments = _create_parser().parse_args(argv)
    try:
        return arguments.run(arguments) or 0
    except ValueError as error:
        print(f"svd-lab: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reading process, such as `head`, closed the pipe
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141


def _create_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="svd-lab", description="An interactive course on the singular value decomposition."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(title="commands", required=True)

    serve = commands.add_parser("serve", help="serve the course and open it (the default)")
    _add_serve_arguments(serve)
    serve.set_defaults(run=_run_serve)

    init = commands.add_parser("init", help="write a small course of your own, ready to serve")
    init.add_argument("directory", type=Path, metavar="DIR", help="new or empty")
    init.set_defaults(run=authoring_commands.run_init)

    check = commands.add_parser("check", help="report every mistake in a course, with its file and line")
    check.add_argument("directory", type=Path, metavar="DIR")
    check.set_defaults(run=authoring_commands.run_check)

    widgets = commands.add_parser("widgets", help="list the widgets and their parameters")
    widgets.add_argument("--json", action="store_true", help="print JSON")
    widgets.set_defaults(run=_list_widgets)

    analyze = commands.add_parser("analyze", help="run PCA and the noise test on a table")
    analyze_command.add_arguments(analyze)
    analyze.set_defaults(run=analyze_command.run)

    solve = commands.add_parser("solve", help="show the working for the SVD of a matrix")
    solve_command.add_arguments(solve)
    solve.set_defaults(run=solve_command.run)

    grade = commands.add_parser("grade", help="mark an assignment's submissions, and write a CSV for the gradebook")
    grade_command.add_arguments(grade)
    grade.set_defaults(run=grade_command.run_grade)

    export = commands.add_parser("export", help="write the course as a static site whose widgets stay live")
    export.add_argument("output_directory", type=Path, metavar="DIR", help="new, empty, or an earlier export")
    export.add_argument(
        "--only", nargs="+", action="extend", default=[], metavar="NAME", help="lessons, decks, widgets and assignments"
    )
    export.add_argument("--lessons", type=Path, metavar="DIR", help="export your own Markdown lessons instead")
    export.add_argument("--replace", action="store_true", help="discard an earlier export's other pages and edits")
    export.add_argument("--scorm", action="store_true", help="write a SCORM 1.2 package, with FILE.zip in place of DIR")
    export.set_defaults(run=_run_export)
    return parser


def _add_serve_arguments(parser: argparse.ArgumentParser) -> None:
    add_argument = parser.add_argument
    add_argument("--address", default="127.0.0.1", help="0.0.0.0 lets the room join (default: this machine only)")
    add_argument("--port", type=_create_integer_type(0, 65535), default=5006, help="0 is any free port (default: 5006)")
    add_argument("--no-browser", action="store_true", help="do not open a browser")
    add_argument("--prefix", type=_parse_prefix, default="", help="serve under this path, such as /svd")
    add_argument("--workers", type=_create_integer_type(1, 64), default=1, metavar="N", help="processes; one a core")
    add_argument(
        "--capacity",
        type=_create_integer_type(1, 100_000),
        default=400,
        metavar="N",
        help="open pages for each worker, past which newcomers are asked to wait (default: 400)",
    )
    add_argument(
        "--memory-limit",
        type=_create_integer_type(1, 10**8),
        metavar="MB",
        help="the memory for all workers, from which upload limits follow (default: the machine's or its cgroup's)",
    )
    add_argument("--lessons", type=Path, metavar="DIR", help="serve your own Markdown lessons instead")
    add_argument(
        "--watch", action="store_true", help="with --lessons, show each edit or mistake as soon as it is saved"
    )
    add_argument("--offline", action="store_true", help="never download the Python that runs code in the browser")
    add_argument("--no-warm-up", action="store_true", help="make each page only when it is first asked for")


def _create_integer_type(minimum: int, maximum: int) -> Callable[[str], int]:
    def parse_integer(text: str) -> int:
        if not text.isdecimal() or not minimum <= int(text) <= maximum:
            raise argparse.ArgumentTypeError(f"must be a whole number from {minimum} to {maximum}; got {text!r}")
        return int(text)

    return parse_integer


def _parse_prefix(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9._~/-]*", text):
        raise argparse.ArgumentTypeError(f"must be a plain path, such as /svd; got {text!r}")
    return f"/{text.strip('/')}".rstrip("/")


def _limit_blas_threads() -> None:
    """Call this before numpy loads, since each BLAS library reads its variable once."""
    os.environ.update(dict.fromkeys(_BLAS_THREAD_VARIABLES, "1"))


def _run_serve(arguments: argparse.Namespace) -> None:
    _limit_blas_threads()  # visitors are the parallelism; BLAS threads would compete with them
    from svd_lab.server.settings import Settings
    from svd_lab.server.startup import run_server

    settings = Settings(
        address=arguments.address,
        port=arguments.port,
        prefix=arguments.prefix,
        worker_count=arguments.workers,
        capacity=arguments.capacity,
        memory_limit_megabytes=arguments.memory_limit,
        lessons_directory=arguments.lessons,
        open_browser=not arguments.no_browser,
        warm_up=not arguments.no_warm_up,
        offline=arguments.offline,
        watch=arguments.watch,
    )
    run_server(settings)


def _run_export(arguments: argparse.Namespace) -> None:
    _limit_blas_threads()  # on a busy machine they spin instead of working
    from svd_lab.export.scorm import export_scorm
    from svd_lab.export.static_site import export_site

    only = [name for names in arguments.only for name in names.split(",") if name]
    report = partial(print, flush=True)
    if arguments.scorm:
        export_scorm(arguments.output_directory, only=only, lessons_directory=arguments.lessons, report=report)
        return
    export_site(
        arguments.output_directory,
        only=only,
        lessons_directory=arguments.lessons,
        replace=arguments.replace,
        report=report,
    )


def _list_widgets(arguments: argparse.Namespace) -> None:
    from svd_lab.widgets import CATALOGUE, describe_widget

    if arguments.json:
        print(json.dumps([describe_widget(widget) for widget in CATALOGUE.values()], indent=2, default=str))
        return
    for name, widget in CATALOGUE.items():
        print(f"{name:16} {widget.title}\n{'':16} {' '.join(widget.get_fields())}")
