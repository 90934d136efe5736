"""`svd-lab grade`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's options."""
    add_argument = parser.add_argument
    add_argument("assignment", type=Path, metavar="ASSIGNMENT", help="the assignment's YAML file")
    add_argument("submissions", type=Path, nargs="+", metavar="SUBMISSION", help="files, directories or zip archives")
    add_argument("--output", type=Path, required=True, metavar="FILE.csv", help="the marks, for Canvas or Moodle")
    add_argument("--details", type=Path, metavar="FILE.csv", help="also write each part's answer, mark and slip")


def run_grade(arguments: Namespace) -> int:
    """Write the CSV files and print the summary. Raises ValueError if no submission can be marked."""
    # Imported here so that --help does not import numpy.
    from svd_lab.course.assignment import read_assignment
    from svd_lab.grading.grader import grade_files
    from svd_lab.grading.reports import format_details, format_gradebook, format_summary
    from svd_lab.grading.submission import iter_submission_files, sanitize_text

    output_paths = [path for path in (arguments.output, arguments.details) if path]
    if invalid_paths := [path for path in output_paths if path.suffix.lower() != ".csv"]:
        raise ValueError(f"--output and --details must end in .csv; got {invalid_paths[0]}.")
    if arguments.details and arguments.details.resolve() == arguments.output.resolve():
        raise ValueError(f"--output and --details must be different files; got {arguments.output} for both.")
    assignment = read_assignment(arguments.assignment)
    files = iter_submission_files(arguments.submissions, excluded_paths=[arguments.assignment, *output_paths])
    result = grade_files(assignment, files)
    for warning in result.warnings:
        print(sanitize_text(warning), file=sys.stderr)
    if not result.grades:
        raise ValueError("No submission could be marked, so nothing was written.")
    _write_csv(arguments.output, format_gradebook(assignment, result.grades))
    if arguments.details:
        _write_csv(arguments.details, format_details(assignment, result.grades))
    print(*format_summary(assignment, result.grades), sep="\n")
    print(f"Wrote {' and '.join(map(str, output_paths))}. Warnings: {len(result.warnings)}.")
    return 0


def _write_csv(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode("utf-8-sig", errors="replace"))  # Excel needs the byte-order mark
    except OSError as error:
        raise ValueError(f"Cannot write {path}: {error.strerror}.") from None
