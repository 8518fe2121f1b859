"""Checks that the Rust in each release's examples and manual compiles against today's library."""

import re
from pathlib import Path

from released import RELEASES, ROOT, cargo_in_new_crate, source_of

NAMES = Path(__file__).with_name("names.rs").read_text()


def squeezed(code: str) -> str:
    return " ".join(code.split())


def programs_of(version: str) -> dict[str, str]:
    """The examples, and each block of Rust in the manual that is not an excerpt of one."""
    source = source_of(version)
    examples = {path.stem: path.read_text() for path in source.glob("examples/*.rs")}
    assert examples, f"{version} has no examples"
    programs = dict(examples)
    pages = [source / "README.md", *sorted(source.glob("docs/**/*.md"))]
    # That page names what is inside the library too.
    pages.remove(source / "docs/development.md")
    manual = "".join(page.read_text() for page in pages)
    for name in re.findall(r"`(\w+(?:::\w+)+)`", manual):
        assert re.search(rf"{name}\b", NAMES), f"add {name} of {version} to names.rs"
    for number, code in enumerate(re.findall(r"(?s)```rust\n(.*?)```", manual)):
        if not any(squeezed(code) in squeezed(whole) for whole in examples.values()):
            is_whole = "fn main(" in code
            programs[f"block_{number}"] = code if is_whole else f"fn main() {{{code}}}"
    return programs


def main() -> None:
    programs = {
        f"{name}_{version.replace('.', '_')}": code
        for version in RELEASES
        for name, code in programs_of(version).items()
    } | {"names": NAMES}
    print("Checking", *sorted(programs), flush=True)
    dependencies = [f'pbm = {{ path = "{ROOT}" }}', 'serde_json = "1"']
    cargo_in_new_crate("documented", dependencies, programs, ["check", "--all-targets"])


if __name__ == "__main__":
    main()
