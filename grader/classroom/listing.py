"""What `grade` tells the teacher: in the terminal, and as notices on the class page."""

from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path

import click

from grader.classroom.archives import UNDECODED, legible
from grader.classroom.downloads import Download
from grader.classroom.gradebook import Column
from grader.classroom.layouts import PLAIN
from grader.classroom.regrade import Regrade
from grader.classroom.roster import Roster
from grader.classroom.store import Change
from grader.classroom.unpacking import unpack
from grader.report.plain import one_line
from grader.report.words import say
from grader.results import Text

MAX_NAMED = 20  # in one notice
MAX_LINES = 500  # of one list


def tell(line: str) -> None:
    click.echo(one_line(legible(line)))


def notice(key: str, names: Collection[str]) -> Iterator[Text]:
    """A notice about these students or files, unless there are none."""
    if names:
        shown = ", ".join(sorted(names)[:MAX_NAMED]) + (", …" if len(names) > MAX_NAMED else "")
        yield Text(f"classroom.{key}", {"count": len(names), "names": one_line(legible(shown))})


def matching_notices(download: Download, roster: Roster | None) -> Iterator[Text]:
    yield from notice("unclaimed", [path for _, path, use in others(download) if use == "nobody's"])
    garbled = [
        delivery.id
        for delivery in download.deliveries
        if any(UNDECODED.search(upload.label.name) for upload in delivery.uploads)
    ]
    yield from notice("garbled-names", garbled)
    if roster:
        yield from notice("unlisted", roster.unlisted)
        yield from notice("ambiguous", roster.ambiguous)


def others(download: Download) -> Iterator[tuple[str, str, str]]:
    """What became of the files that are no student's."""
    index = {"Gradescope": "submission_metadata.yml", "Brightspace": "index.html"}
    for entry in download.others:
        if entry.path.rpartition("/")[2] == index.get(download.layout):
            yield "", entry.path, "receipt"
        else:
            yield "", entry.path, "clutter" if entry.kind == "clutter" else "nobody's"


def show_source(source: Path, download: Download) -> None:
    kind = "one folder or file per student" if download.layout == PLAIN else download.layout
    tell(f"Submissions: {len(download.deliveries)} in {source} ({kind})")


def show_column(column: Column) -> None:
    similar = f'; if you meant "{column.similar}", correct --column' if column.similar else ""
    tell(f'Scores go in the {"new " * column.is_new}column "{column.title}"{similar}')


def show_matching(download: Download, roster: Roster | None, encoding: str) -> None:
    for delivery in download.deliveries:
        work = unpack(delivery, encoding)
        facts = [delivery.id, delivery.name, max(label.when for label in work.labels)]
        facts += ["late"] * any(label.late for label in work.labels)
        if roster and (row := roster.rows.get(delivery.id)):
            facts.append(f"-> roster line {row.line} {roster.names[delivery.id]}")
        if work.problem:
            facts.append(f"needs-attention: {say('en', work.problem)}")
        elif not work.files:
            facts.append("not-submitted")
        tell("  ".join(filter(None, facts)))
        for path, use in work.uses.items():
            tell(f"    {use:<11} {path}")
    for _, path, use in others(download):
        tell(f"{use:<15} {path}")
    for student in roster.absent if roster else ():
        tell(f"{student}  not-submitted")
    for text in matching_notices(download, roster):
        tell(f"Note: {say('en', text)}")


def show_outcome(regrade: Regrade, notices: list[Text], changes: list[Change]) -> None:
    counts = Counter(summary.status for summary in regrade.summaries.values())
    tally = ", ".join(f"{count} {status}" for status, count in counts.most_common())
    tell(f"Students: {tally} ({regrade.graded} run now)")
    unscored = [(student, it) for student, it in regrade.summaries.items() if it.score is None]
    unscored.sort(key=lambda pair: pair[1].status)
    for student, summary in unscored[:MAX_LINES]:
        result = regrade.store.result(student, summary.key)
        reason = f": {say('en', result.reason)}" if result and result.reason else ""
        tell(f"  {student}  {summary.status}{reason}")
    if changes:
        tell(f"Changed since the last run: {len(changes)} (all are in changes.csv)")
    for _, student, before, after, detail in changes[:MAX_LINES]:
        tell(f"  {student}  {before} -> {after}" + (f"  ({detail})" if detail else ""))
    if regrade.replaced:
        tell(f"Note: submissions that replace a graded one, now in earlier/: {regrade.replaced}")
    for text in notices:
        tell(f"Note: {say('en', text)}")
