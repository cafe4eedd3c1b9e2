"""The findings of `wittyvoice doctor`, a line each."""

import shutil
import sys
import textwrap
from collections.abc import Iterable

from wittyvoice.application.microphone_check import Finding, Grade
from wittyvoice.kit.language import marked, tr, tr_count

_GRADES = {Grade.OK: marked("ok"), Grade.NOTE: marked("note"), Grade.PROBLEM: marked("PROBLEM")}
_SUBJECTS = (
    marked("data folder"),
    marked("settings"),
    marked("history"),
    marked("verifier"),
    marked("Vosk model"),
    marked("calibration"),
    marked("speaker"),
    marked("input"),
    marked("microphone"),
    marked("noise"),
    marked("level"),
    marked("clipping"),
    marked("audio"),
    marked("heard"),
)


def show_findings(findings: Iterable[Finding]) -> bool:
    """Prints each as it comes, and returns whether all is well."""
    problems = 0
    grade_width, subject_width = (
        max(len(tr(word)) for word in words) for words in (_GRADES.values(), _SUBJECTS)
    )
    for finding in findings:
        problems += finding.grade is Grade.PROBLEM
        label = tr(_GRADES[finding.grade]).ljust(grade_width + 1) + tr(finding.subject).ljust(
            subject_width + 2
        )
        width = shutil.get_terminal_size().columns - len(label) if sys.stdout.isatty() else 1000
        lines = textwrap.wrap(finding.text, max(width, 30), break_long_words=False, break_on_hyphens=False)
        print(label + ("\n" + " " * len(label)).join(lines), flush=True)
    print()
    print(
        tr_count("{count:,} problem to mend.", "{count:,} problems to mend.", problems)
        if problems
        else tr("All is well.")
    )
    return not problems


def show_facts(facts: Iterable[tuple[str, str]]) -> None:
    before = ""
    for subject, line in facts:
        print(f"{subject * (subject != before):<10}{line}", flush=True)
        before = subject
