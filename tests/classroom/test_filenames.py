import re

from hypothesis import example, given
from hypothesis import strategies as st

from grader.classroom.filenames import relative_paths, stems

NAMES = (
    st.text('aAßé\u0301. ~:*"\\\n学', min_size=1, max_size=4) | st.just("CON") | st.just("a" * 300)
)


def assert_portable(paths):
    assert len({path.casefold() for path in paths}) == len(paths)
    for part in (part for path in paths for part in path.split("/")):
        assert not re.search(r'[<>:"\\|?*\0-\x1f]|^\.|[. ]$|^CON(\.|$)', part)
        assert 0 < len(part.encode()) < 120
    assert not any(b.casefold().startswith(f"{a.casefold()}/") for a in paths for b in paths)


def test_ordinary_ids_and_paths_stay():
    ids = ["s001", "20270001-学生甲", "Student One", "one@example.org"]
    assert list(stems(ids).values()) == ids
    assert relative_paths(("作业/stack.py",)) == {"作业/stack.py": "作业/stack.py"}


@given(st.sets(NAMES | st.just("../a")))
def test_odd_ids_get_safe_names_of_their_own(ids):
    assert_portable(list(stems(ids).values()))


@given(st.sets(st.lists(NAMES, min_size=1, max_size=3).map("/".join)))
@example({"a.py", "a.py/b.py", "A.py"})
def test_odd_paths_get_safe_places_of_their_own(paths):
    assert_portable(list(relative_paths(tuple(paths)).values()))
