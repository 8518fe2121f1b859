"""The releases of pbm, taken from git. Run alone, it builds their programs and prints where they are."""

import re
import shutil
import subprocess
from pathlib import Path

# Add each release here. Every check that holds today's pbm against the releases reads this.
RELEASES = {
    "1.0.0": "626f563",
    "1.1.0": "9e28ab8",
    "1.2.0": "077ac0f",
}

ROOT = Path(__file__).resolve().parents[2]
TARGET = ROOT / "target"


def source_of(version: str) -> Path:
    """A folder with the files of a release."""
    folder = TARGET / "releases" / RELEASES[version]
    folder.mkdir(parents=True, exist_ok=True)
    archive = subprocess.check_output(["git", "archive", RELEASES[version]], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    return folder


def cargo_in_new_crate(
    name: str, dependencies: list[str], programs: dict[str, str], arguments: list[str]
) -> None:
    """Runs cargo in a crate that has the lock file, test dependencies and profile of today's pbm.

    So cargo finds nearly every dependency compiled already.
    """
    today = re.split(r"(?m)^(?=\[)", (ROOT / "Cargo.toml").read_text())
    manifest = [
        f'[workspace]\n[package]\nname = "{name}"\nedition = "2024"',
        # An example leaves out what it cannot do without a feature.
        '[features]\ndefault = ["png"]\npng = []\n[dependencies]',
        *dependencies,
        *(
            table.replace("[dev-dependencies]", "")
            for start in ("[dev-dependencies]", "[profile.dev")
            for table in today
            if table.startswith(start)
        ),
    ]
    crate = TARGET / name
    shutil.rmtree(crate, ignore_errors=True)
    (crate / "src/bin").mkdir(parents=True)
    (crate / "Cargo.toml").write_text("\n".join(manifest))
    shutil.copy(ROOT / "Cargo.lock", crate)
    for program, source in programs.items():
        (crate / f"src/bin/{program}.rs").write_text(source)
    subprocess.run(
        ["cargo", *arguments, "--target-dir", str(TARGET)], cwd=crate, check=True
    )


def build_programs() -> dict[str, Path]:
    """The program of each release. It plays a few games, which is quicker than optimising it."""
    dependencies, programs, built = [], {}, {}
    for version in RELEASES:
        source, name = source_of(version), "pbm_" + version.replace(".", "_")
        dependencies.append(f'{name} = {{ package = "pbm", path = "{source}" }}')
        main = (source / "src/main.rs").read_text()
        programs[name] = f"{main}\nuse {name} as pbm;\n"
        built[version] = TARGET / "debug" / name
    settings = ("opt-level=0", "incremental=false")
    cheaply = [f"--config=profile.dev.package.pbm.{setting}" for setting in settings]
    cargo_in_new_crate("released", dependencies, programs, ["build", *cheaply])
    return built


if __name__ == "__main__":
    print(*build_programs().values(), sep="\n")
