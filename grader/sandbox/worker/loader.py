"""Import a submission from memory, however it spells its imports."""

import _ast
import builtins
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any

from .standins import stand_in
from .values import ADDS, PREDICATES, ROOT, TAKES, raised

CONTAINERS = {"stack": "MyStack", "circular_queue": "MyQueue"}

BREAKPOINT = "breakpoint()"

_EXERCISES = {"maze_stack", "maze_queue", *CONTAINERS.values()}
_GRADED = {*_EXERCISES, *ADDS, *TAKES, *PREDICATES, "__init__", "__str__"}
_import, _build_class = builtins.__import__, builtins.__build_class__
_compiled: dict[str, CodeType] = {}


def stem(path: str) -> str:
    """The module name that a file answers to, in lower case as on Windows."""
    folder, _, name = path.lower().rpartition("/")
    name = name.partition(".")[0]
    return folder.rpartition("/")[2] if name == "__init__" else name


def _came_through(package: str, error: BaseException) -> bool:
    link = error.__traceback__
    while link and link.tb_frame.f_globals.get("__package__") != package:
        link = link.tb_next
    return link is not None


class Program:
    """One fresh import of a submission. Library code never sees its files."""

    def __init__(
        self,
        files: dict[str, bytes],
        homes: dict[str, str],
        stand_ins: dict[str, bool],
        on_container: Callable[[str, type], None] | None,
    ) -> None:
        self.files = files
        self.homes = homes  # course module name -> the file where that exercise was found
        self.stand_ins = stand_ins  # class name -> whether its own file can be imported
        self.on_container = on_container
        self.modules: dict[str, ModuleType] = {}
        self.demo_faults: dict[str, dict[str, Any]] = {}  # that no check would account for
        builtins.__import__ = self._import
        builtins.__build_class__ = self._build_class  # type: ignore[assignment]
        sys.meta_path[:] = [self, *(f for f in sys.meta_path if not isinstance(f, Program))]

    def forget(self) -> None:
        for module in self.modules.values():
            sys.modules.pop(module.__name__, None)

    def load(self, path: str) -> ModuleType:
        if path not in self.modules:
            name = stem(path)
            taken = name in sys.stdlib_module_names or name in sys.modules
            module = self.modules[path] = ModuleType(f"student_{name}" if taken else name)
            module.__file__ = ROOT + path
            sys.modules[module.__name__] = module  # dataclasses look their module up
            try:
                self._execute(path, vars(module))
            except BaseException:
                del self.modules[path], sys.modules[module.__name__]
                raise
            for name in CONTAINERS.values():
                found = vars(module).get(name)
                if isinstance(found, type) and found.__name__ != name:  # `MyStack = Stack`
                    setattr(module, name, self._container(name, found))
        return self.modules[path]

    def _execute(self, path: str, namespace: dict[str, Any]) -> None:
        if path not in _compiled:
            _compiled[path] = self._compile(self.files[path], path)
        try:
            exec(_compiled[path], namespace)
        except SystemExit as error:
            if not _came_through("unittest", error):
                raise
            self._carry_on(path, namespace, error, excused=True)
        except (EOFError, MemoryError):
            raise
        except Exception as error:
            # Where demo code meets a mistake of the exercise, the checks will charge that.
            tried = any(frame[2] in _GRADED for frame in raised(error)["frames"])
            self._carry_on(path, namespace, error, tried or isinstance(error, AssertionError))

    def _carry_on(
        self, path: str, namespace: dict[str, Any], error: BaseException, excused: bool
    ) -> None:
        """If `error` came from demo code, define the rest of the file regardless."""
        fault = raised(error)
        line = fault["frames"][0][1]
        statements = self._compile(self.files[path], path, _ast.PyCF_ONLY_AST).body
        if not excused:
            before = {getattr(each, "name", "") for each in statements if each.end_lineno < line}
            if before.isdisjoint(_EXERCISES) or fault["text"] == BREAKPOINT:
                raise error
            self.demo_faults[path] = fault
        for statement in (each for each in statements if each.lineno > line):
            with suppress(Exception):
                exec(self._compile(_ast.Module([statement], []), path), namespace)

    @staticmethod
    def _compile(source: Any, path: str, flags: int = 0) -> Any:
        try:
            return compile(source, ROOT + path, "exec", flags, dont_inherit=True)
        except (SyntaxError, ValueError) as error:
            # Errors of decoding do not all say which file they are about.
            place = (ROOT + path, getattr(error, "lineno", 1), 1, "")
            kind = type(error) if isinstance(error, SyntaxError) else SyntaxError
            raise kind(getattr(error, "msg", str(error)), place) from None

    def _build_class(self, body: Any, name: str, *bases: Any, **keywords: Any) -> Any:
        made = _build_class(body, name, *bases, **keywords)
        return self._container(name, made) if name in CONTAINERS.values() else made

    def _container(self, name: str, made: type | None) -> type:
        if made is None or name in self.stand_ins:
            made = stand_in(name, made)
        if self.on_container:
            self.on_container(name, made)
        return made

    def _import(
        self,
        name: str,
        globals: Any = None,
        locals: Any = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        importer = str((globals or {}).get("__file__"))
        if not importer.startswith(ROOT):
            return _import(name, globals, locals, fromlist or (), level)
        importer, parts = importer[len(ROOT) :], name.split(".")
        if not level and parts[0] in sys.stdlib_module_names:
            return self._from_library(name, fromlist or (), importer)
        found = self._find(parts, importer)
        if found is None:
            inside = fromlist and self._find([fromlist[0]], importer)
            if not inside and parts[-1].lower() not in self._folders():
                raise ModuleNotFoundError(f"No module named {name!r}", name=name)
            found = self._package(name, importer)
        return found if fromlist or len(parts) == 1 else self._package(parts[0], importer)

    def _folders(self) -> set[str]:
        return {"", "exercises", *(f for path in self.files for f in path.lower().split("/")[:-1])}

    def _from_library(self, name: str, fromlist: Sequence[str], importer: str) -> ModuleType:
        """A stray `random.py` hides nothing, yet work saved as `queue.py` can be imported."""
        try:
            module = _import(name, None, None, fromlist)
        except ImportError:
            if name.partition(".")[0] in sys.modules:
                raise
            module = ModuleType(name)  # such as `msvcrt`: not on every system, so fail on use only
        if fromlist and "*" not in fromlist:
            own = not all(hasattr(module, wanted) for wanted in fromlist)
        else:
            own = name in map(stem, self.homes.values())
        return (own and self._find([name], importer)) or module

    def _find(self, parts: list[str], importer: str) -> ModuleType | None:
        name = parts[-1].lower()
        folders = importer.lower().split("/")[:-1]

        def distance(path: str) -> tuple[Any, ...]:
            own = path.lower().split("/")[:-1]
            named = len(parts) > 1 and own[-1:] == [parts[-2].lower()]
            return (path != self.homes.get(name), not named, own != folders, len(own), path)

        paths = [path for path in self.files if name and stem(path) == name]
        paths += [self.homes[name]] if name in self.homes else []
        path = min(paths, key=distance, default=None)
        for module, container in CONTAINERS.items():
            meant = name == module or (path is not None and path == self.homes.get(module))
            if meant and self.stand_ins.get(container) is False:
                return self._substitute(module, container)
        if path is None:
            return None
        found = self.load(path)
        if path.endswith("__init__.py"):
            vars(found).setdefault("__getattr__", self._package(name, path).__getattr__)
        return found

    def _package(self, name: str, importer: str) -> ModuleType:
        """A folder. Students move files between folders, so any file may be found in it."""

        def member(wanted: str) -> Any:
            if wanted.startswith("__"):
                raise AttributeError(wanted)
            if found := self._find([name, wanted], importer):
                return found
            for module, container in CONTAINERS.items():  # as `__init__.py` may pass them on
                if wanted == container and (found := self._find([module], importer)):
                    return getattr(found, container)
            if wanted.lower() not in self._folders():
                raise AttributeError(wanted)
            return self._package(wanted, importer)

        package = ModuleType(name)
        vars(package)["__getattr__"] = member
        return package

    def _substitute(self, name: str, container: str) -> ModuleType:
        if name not in self.modules:
            made = self._container(container, None)
            self.modules[name] = ModuleType(name)
            vars(self.modules[name]).update({container: made, container.removeprefix("My"): made})
        return self.modules[name]

    # `importlib.import_module` goes round `__import__`, and asks here.

    def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
        known = name in CONTAINERS or name in self.homes or name in map(stem, self.files)
        return ModuleSpec(name, self) if known and name not in sys.stdlib_module_names else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        return self._find([spec.name], "")

    def exec_module(self, module: ModuleType) -> None:
        """`create_module` has run it."""
