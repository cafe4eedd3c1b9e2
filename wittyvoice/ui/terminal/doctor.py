"""The findings of `wittyvoice doctor`, a line each."""

import shutil
import sys
import textwrap
from collections.abc import Iterable

from wittyvoice.application.doctor import Problem, examine
from wittyvoice.application.flags import Flags
from wittyvoice.kit.language import tr, tr_count
from wittyvoice.kit.running import warn
from wittyvoice.ui.wording.doctor import GRADES, SUBJECTS, finding_text


def show_findings(flags: Flags) -> bool:
    """Prints each as it is made, and returns whether all is well."""
    problems = 0
    grade_width, subject_width = (
        max(len(tr(word)) for word in words.values()) for words in (GRADES, SUBJECTS)
    )
    for finding in examine(flags, _ask_for_a_call):
        problems += isinstance(finding.kind, Problem)
        grade, subject = tr(GRADES[type(finding.kind)]), tr(SUBJECTS[finding.subject])
        label = grade.ljust(grade_width + 1) + subject.ljust(subject_width + 2)
        width = shutil.get_terminal_size().columns - len(label) if sys.stdout.isatty() else 1000
        lines = textwrap.wrap(
            finding_text(finding), max(width, 30), break_long_words=False, break_on_hyphens=False
        )
        print(label + ("\n" + " " * len(label)).join(lines), flush=True)
    print()
    print(
        tr_count("{count:,} problem to mend.", "{count:,} problems to mend.", problems)
        if problems
        else tr("All is well.")
    )
    return not problems


def _ask_for_a_call(listen_s: float) -> None:
    warn(
        tr('Listening for {listen_s:.0f} seconds. Say "ping" once, as loudly as in play.', listen_s=listen_s)
    )


def show_facts(facts: Iterable[tuple[str, str]]) -> None:
    before = ""
    for subject, line in facts:
        print(f"{subject * (subject != before):<10}{line}", flush=True)
        before = subject
