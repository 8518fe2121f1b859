"""One player's machine, with any version of pbm on it."""

import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass
class Home:
    program: Path
    store: Path

    def run(
        self, *arguments: str, paste: str = "", status: int | None = 0
    ) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(
            [self.program, *arguments],
            input=paste,
            env={**os.environ, "PBM_HOME": str(self.store)},
            capture_output=True,
            text=True,
            check=False,
        )
        assert status in (None, done.returncode), f"expected status {status}: {done}"
        return done

    def json(self, *arguments: str, paste: str = "") -> Any:
        return json.loads(self.run(*arguments, "--json", paste=paste).stdout)

    def send(self, *arguments: str, paste: str = "") -> str:
        """The message that a command prints for the opponent."""
        return self.run(*arguments, paste=paste).stdout.strip()

    def answer(self, message: str, *move: str) -> str:
        return self.send("apply", "-", *move, paste=message)

    def state(self, message: str) -> Any:
        return self.json("show", "-", paste=message)

    def key(self) -> str:
        return self.send("id")

    def has(self, command: str) -> bool:
        return self.run(command, "--help", status=None).returncode == 0

    def has_riders(self) -> bool:
        """Whether this version has conditional moves and take-backs."""
        return self.has("takeback")
