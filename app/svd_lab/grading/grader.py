"""Marks submissions, with seeds derived from the assignment and each student's id."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from svd_lab.course.assignment import Assignment
from svd_lab.grading.submission import Submission, SubmissionFile
from svd_lab.practice.problems.catalogue import mark_problem
from svd_lab.practice.problems.problem import ProblemMark
from svd_lab.practice.problems.seeding import derive_seed, normalize_student_id


@dataclass(frozen=True)
class Grade:
    file_label: str
    submission: Submission
    marks: Mapping[str, ProblemMark]  # by problem id
    points: Mapping[str, float]  # by problem id

    @property
    def total_points(self) -> float:
        return sum(self.points.values())


@dataclass(frozen=True)
class GradingResult:
    grades: list[Grade]  # one for each student, sorted by id
    warnings: list[str]  # one for each rejected, duplicate or outdated file


def grade_submission(assignment: Assignment, submission: Submission, file_label: str) -> Grade:
    """Mark every problem, with equal weight on its parts. Raises ValueError for another assignment's submission."""
    if submission.assignment_name != assignment.name:
        raise ValueError(f"It answers the assignment “{submission.assignment_name[:80]}”, not “{assignment.name}”.")
    marks = {}
    for problem in assignment.problems:
        seed = derive_seed(assignment.name, problem.id, submission.student_id)
        marks[problem.id] = mark_problem(problem.kind, seed, submission.answers.get(problem.id, {}))
    points = {problem.id: problem.points * marks[problem.id].score for problem in assignment.problems}
    return Grade(file_label, submission, marks, points)


def grade_files(assignment: Assignment, files: Iterable[SubmissionFile]) -> GradingResult:
    """Mark `files`. Of several with one student id the highest counts, since a file's id and date can be forged."""
    grades_by_student: dict[str, list[Grade]] = {}
    warnings = []
    for file in files:
        try:
            grade = grade_submission(assignment, file.parse_submission(), file.label)
        except (ValueError, ArithmeticError) as error:
            warnings.append(f"Not marked: {file.label}: {error}")
            continue
        grades_by_student.setdefault(normalize_student_id(grade.submission.student_id), []).append(grade)
        if missing_ids := [problem_id for problem_id in grade.marks if problem_id not in grade.submission.answers]:
            warnings.append(
                f"Incomplete: {file.label} has no entry for {', '.join(missing_ids)}, marked as 0. "
                "Was the assignment changed after this file was saved?"
            )
    grades = []
    for _, student_grades in sorted(grades_by_student.items()):
        best, *duplicates = sorted(student_grades, key=lambda grade: -grade.total_points)
        grades.append(best)
        warnings += [
            f"Duplicate: {duplicate.file_label} ({duplicate.total_points:.2f} points) has the same id, "
            f"{best.submission.student_id}, as {best.file_label} ({best.total_points:.2f} points), which counts."
            for duplicate in duplicates
        ]
    return GradingResult(grades, warnings)
