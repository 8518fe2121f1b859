"""Fails if files of the library or of the page's crate import each other in a circle."""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

Module = tuple[str, ...]


def paths_in(tree: str) -> Iterator[list[str]]:
    """Each path of a `use` tree such as `a::{b, c::{d as e}}`."""
    group = re.search(r"((?:\w+::)*)\{([^{}]*)\}", tree)
    if group:
        flat = ",".join(
            group[1] + it.strip() for it in group[2].split(",") if it.strip()
        )
        yield from paths_in(tree[: group.start()] + flat + tree[group.end() :])
        return
    for path in tree.split(","):
        yield [
            word for word in path.split(" as ")[0].strip().split("::") if word != "self"
        ]


class Crate:
    def __init__(self, root: Path) -> None:
        self.imports: dict[Module, list[tuple[list[str], bool]]] = {}
        for file in root.rglob("*.rs"):
            parts = file.relative_to(root).with_suffix("").parts
            if "tests" in parts:
                continue
            text = file.read_text(encoding="utf-8")
            uses = re.findall(r"^(pub\S* )?use ([^;]*);", text, re.MULTILINE)
            module = tuple(it for it in parts if it not in ("mod", "lib"))
            self.imports[module] = [
                (path, bool(public)) for public, tree in uses for path in paths_in(tree)
            ]

    def home_of(self, module: Module, path: list[str]) -> Module | None:
        """The file that defines what a path names, unless that is another crate's."""
        if path[0] not in ("crate", "super") and (*module, path[0]) not in self.imports:
            return None
        for word in path:
            if word in ("crate", "super"):
                module = module[:-1] if word == "super" else ()
            elif (*module, word) in self.imports:
                module = (*module, word)
            else:
                sources = [it for it, _ in self.imports[module] if it[-1] == word]
                return self.home_of(module, sources[0]) if sources else module
        return module

    def graph(self) -> dict[Module, set[Module]]:
        """A file may use the parts that it is split into, so those do not count."""
        graph = {}
        for module, imports in self.imports.items():
            homes = (self.home_of(module, path) for path, _ in imports)
            graph[module] = {it for it in homes if it and it[: len(module)] != module}
        return graph


def main() -> int:
    for root in ("src", "web/src"):
        try:
            TopologicalSorter(Crate(Path(root)).graph()).prepare()
        except CycleError as error:
            print(f"{root}: {' <- '.join('/'.join(it) for it in error.args[1])}")
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
