"""How each course platform names the top-level files and folders of its download."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from os.path import commonprefix
from typing import NamedTuple

from grader.classroom.archives import ARCHIVE, Entry, UnreadableError
from grader.course import EXERCISES
from grader.errors import InputError, Problem

PLAIN = "plain"
COURSE_FILES = {exercise.file for exercise in EXERCISES.values()}
CHAOXING_EXPORT = re.compile(r"[(（]附件[)）]")  # in the name of a whole class's zip
MAX_NAMES = 20  # under one student number
MAX_RECEIPT = 1 << 20
MAX_METADATA = 256 << 20

_ONE_EXERCISE = re.compile(rf"(?i)(.+?)[-_ ]+({'|'.join(map(re.escape, sorted(COURSE_FILES)))})")


class Label(NamedTuple):
    """What a top-level name says about the files under it."""

    id: str
    name: str = ""
    file: str = ""  # the name that the student gave it; empty for the student's whole folder
    when: str = ""  # sorts by time
    late: bool = False
    serial: int = 0  # Canvas's file id, which grows with each upload
    aliases: tuple[str, ...] = ()  # other ids of the same student
    feedback: str = ""  # the name under which the platform takes a page back
    receipt: bool = False  # written by the platform
    by_hand: bool = False  # named by a person, in no platform's pattern


Tops = dict[str, Entry | None]  # each top-level name, and its entry if it is a file
Labels = list[tuple[str, Label]]


def plain(tops: Tops) -> Labels:
    """`s001/`, `s001.zip`, `s001.py` or `s001_stack.py`."""
    labels = []
    for top, entry in tops.items():
        if top.lower() in COURSE_FILES:
            continue
        if entry is None:
            student, file = top, ""
        elif match := _ONE_EXERCISE.fullmatch(top):
            student, file = match.groups()
        elif match := ARCHIVE.search(top) or re.search(r"(?i)\.(py|py\.txt|ipynb)$", top):
            student, file = top[: match.start()], top
        elif match := re.fullmatch(r"(?i)(.*\d{3}.*)\.(docx?|pdf)", top):
            student, file = match[1], top
        else:
            continue
        labels.append((top, Label(student, file=file, aliases=_numbers_in(student), by_hand=True)))
    return labels


def canvas(tops: Tops) -> Labels:
    readings = {top: found for top in tops if (found := _canvas_readings(top))}
    # Digits in a person's or a file's name allow several readings. File ids settle it: each
    # is used once, and all are of much the same size.
    sure = [found[0].serial for found in readings.values() if len(found) == 1 and found[0].serial]
    low, high = (min(sure) / 2, max(sure) * 2) if sure else (0, float("inf"))
    uses = Counter(label.feedback for found in readings.values() for label in found)
    labels = [
        (top, min(found, key=lambda it: (uses[it.feedback] > 1, not low <= it.serial <= high)))
        for top, found in readings.items()
    ]
    if _most(tops, [top for top, _ in labels if tops[top]]):
        return labels
    # With ids of a real size a name is no accident, however much was added beside it.
    real = r"\w*_[1-9]\d{2,}_([1-9]\d{4,}_|(text|link)\.html)|(LATE_)?anon_"
    return [(top, label) for top, label in labels if re.match(real, top)]


def _canvas_readings(top: str) -> list[Label]:
    if match := re.fullmatch(r"(LATE_)?anon_([^_]+)_(?:(\d+)_(.+)|(?:text|link)\.html)", top):
        late, student, serial, file = match.groups()
        feedback = f"{top[: match.end(3)]}_feedback.html" if serial else ""
        return [Label(student, "", file or top, "", bool(late), int(serial or 0), (), feedback)]
    readings: list[Label] = []
    for match in re.finditer(r"(?=_(\d+)_(?:(\d+)_(.+)|((?:text|link)\.html))$)", top):
        name, late = re.subn("_(LATE|late)$", "", top[: match.start()])
        feedback = f"{top[: match.end(2)]}_feedback.html" if match[2] else ""
        file, serial = match[3] or match[4], int(match[2] or 0)
        label = Label(match[1], name, file, "", bool(late), serial, (), feedback)
        if late and not readings:
            return [label]
        readings.append(label)
    return readings


def moodle(tops: Tops) -> Labels:
    pattern = re.compile(r"(.*?)_(\d+)_assignsubmission_[a-z]+_?(.*)")
    labels = []
    for match in filter(None, map(pattern.fullmatch, tops)):
        name, student, file = match.groups()
        # Moodle finds the id after the first `_`, and skips names that start with `.` or `~`.
        owner = re.sub(r"[\W_]+", " ", name).strip() or "Participant"
        feedback = f"{owner}_{student}_assignsubmission_file_/feedback.html"
        labels.append((match[0], Label(student, name, file, feedback=feedback)))
    return labels


def blackboard(tops: Tops) -> Labels:
    # The word before the time is `attempt` in the teacher's language.
    pattern = re.compile(r"((.+?_.+?)_[^_]+_(\d{4}-\d\d-\d\d)-(\d\d-\d\d-\d\d))(?:_(.+)|\.txt)")
    matches = {top: match for top in tops if (match := pattern.fullmatch(top))}
    people = {}
    originals: dict[str, str] = {}
    for top, match in matches.items():
        if not match[5] and (values := _receipt(tops[top])):
            person = re.fullmatch(r"(.*?)\s*[(（]([^(（]+)[)）]", values[0])
            if person:
                people[match[2]] = person[2], person[1]
            # The line that has a file's name in the download follows the one with its own name.
            # A student's comment can imitate such lines, so they count for this attempt alone.
            originals |= {new: old for old, new in pairwise(values) if new.startswith(match[1])}
    # Titles and usernames may both hold `_`. The title is what all the names start with.
    heads = [match[2] for match in matches.values()]
    titles = [head[: -len(user)] for head, (user, _) in people.items() if head.endswith(user)]
    shared = commonprefix(heads).rpartition("_")[0] + "_"  # noqa: RUF071 (these are no paths)
    title = titles[0] if titles else shared
    labels = []
    for top, match in matches.items():
        student, name = people.get(match[2], (match[2].removeprefix(title), ""))
        file = re.split(r"[/\\]", originals.get(top) or match[5] or top)[-1]
        when = f"{match[3]} {match[4].replace('-', ':')}"
        labels.append((top, Label(student, name, file, when, receipt=not match[5])))
    return labels


def _receipt(entry: Entry | None) -> list[str]:
    """The values of a receipt's `label: value` lines. The labels are translated."""
    with suppress(UnreadableError):
        if entry and entry.size <= MAX_RECEIPT:
            text = entry.read().decode(errors="surrogateescape")
            return [value.strip() for value in re.findall(r"(?m)^[^:：\n]*[:：](.*)", text)]
    return []


def brightspace(tops: Tops) -> Labels:
    pattern = re.compile(r"(\d+)-\d+ ?- (.+?) ?- ([^-]*\b20\d\d(?!\d)[^-]*?)(?: ?- (.+))?")
    return [
        (top, Label(m[1], m[2], m[4] or "", _brightspace_time(m[3]), aliases=_numbers_in(m[2])))
        for top in tops
        if (m := pattern.fullmatch(top))
    ]


def _brightspace_time(text: str) -> str:
    """`Mar 1, 2027 958 PM` as `2027-03-01 21:58`; empty for a form that we do not know."""
    months = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
    date = rf"(\d\d?)?\W*({'|'.join(months)})[a-z]*\W*(\d\d?)?\W+(\d{{4}})"
    match = re.fullmatch(rf"{date}\s+(\d\d?)[:_]?(\d\d)\s*(?:([ap])\.?m\.?)?", text.lower())
    if not match or not (day := match[1] or match[3]):
        return ""
    hour = int(match[5]) % 12 + 12 * (match[7] == "p") if match[7] else int(match[5])
    return f"{match[4]}-{months.index(match[2]) + 1:02}-{int(day):02} {hour:02}:{match[6]}"


def chaoxing(tops: Tops) -> Labels:
    found = []
    names = defaultdict(set)
    for top, entry in tops.items():
        stem, file = top, ""
        if entry:
            one = _ONE_EXERCISE.fullmatch(top)
            stem, file = one.groups() if one else (re.sub(r"(\.[A-Za-z\d]+)+$", "", top), top)
        match = re.fullmatch(r"([A-Za-z0-9]+)-(\D.*)", stem)
        # In `CS101-学生甲-20270001`, the first part is no student number.
        if match and _digits(match[1]) > max([2, *map(_digits, _numbers_in(match[2]))]):
            found += [] if CHAOXING_EXPORT.search(top) else [(top, match[1], match[2], file)]
            names[match[1]].add(match[2])
    # `学生甲-实验报告` is the same name as `学生甲`.
    people = {id_: {min(filter(it.startswith, each), key=len) for it in each}
              for id_, each in names.items() if len(each) <= MAX_NAMES}  # fmt: skip
    long = {id_ for id_ in people if _digits(id_) >= 6}
    # A first part that several people share is a course's or a class's, or else one slip.
    ids = {id_ for id_ in long or people if len(people[id_]) <= 1 + (len(long) > 2)}
    labels = [
        (top, Label(id_, next(filter(name.startswith, people[id_])), file))
        for top, id_, name, file in found
        if id_ in ids
    ]
    zips = [top for top, label in labels if ARCHIVE.search(label.file)]
    return labels if zips and (long or _most(tops, [top for top, _ in labels])) else []


def _digits(word: str) -> int:
    return sum(map(str.isdigit, word))


def gradescope(tops: Tops) -> Labels:
    entry = tops.get("submission_metadata.yml")
    if not entry:
        return []
    from datetime import UTC, datetime

    import yaml

    labels = []
    try:
        if entry.size > MAX_METADATA:
            raise ValueError(f"over {MAX_METADATA >> 20} MB")
        # The base loader keeps every value as typed: a student number may start with 0.
        folders = yaml.load(entry.read(), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        for folder, record in folders.items():
            when = ""
            with suppress(ValueError):
                moment = datetime.fromisoformat(record.get(":created_at", "").replace(" Z", "Z"))
                when = f"{moment.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC"
            for person in record[":submitters"]:
                given = (person.get(key, "").strip() for key in (":sid", ":email"))
                ids = [value for value in given if value not in ("", "~", "null")] or [folder]
                label = Label(ids[0], person.get(":name", ""), "", when, aliases=tuple(ids[1:]))
                labels.append((folder, label))
    except (yaml.YAMLError, UnreadableError, AttributeError, KeyError, TypeError, ValueError) as e:
        cause = f"does not say whose each submission is ({e!r}); export it again"
        raise InputError(Problem(cause, entry.path)) from None
    return labels


def _numbers_in(text: str) -> tuple[str, ...]:
    """What may be student numbers in `20270001_张三`."""
    return tuple(word for word in re.findall(r"[A-Za-z]*\d{3,}[A-Za-z\d]*", text) if word != text)


def _most(tops: Tops, claimed: list[str]) -> bool:
    """Whether a loose pattern fits so many names that it is no accident."""
    return bool(claimed) and len(claimed) * 2 >= len({*claimed, *dict(plain(tops))})


def detect(tops: Tops) -> tuple[str, Labels]:
    """The platform that claims most names. The first wins a tie."""
    found = [(name, read(tops)) for name, read in _PLATFORMS.items()]
    layout, labels = max(found, key=lambda each: len(each[1]))
    if not labels:  # people name files in Chaoxing's way too, so it never outvotes another
        layout, labels = "Chaoxing", chaoxing(tops)
    return layout if labels else PLAIN, labels


_PLATFORMS: dict[str, Callable[[Tops], Labels]] = {
    "Gradescope": gradescope,
    "Moodle": moodle,
    "Blackboard": blackboard,
    "Brightspace": brightspace,
    "Canvas": canvas,
}
