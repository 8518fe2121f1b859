"""Ann plays eight games against three friends, through msmtp, an SMTP server on 127.0.0.1 and Maildirs.

The server goes down in the middle of her second round, and her last turn goes through the manual's macro in neomutt.
The argument is the pbm program.
"""

import json
import mailbox
import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

PROJECT = Path(__file__).resolve().parents[2]
GAMES = ["draughtagons2", "windmills2", "astrologic2", "oflameron"] * 2
PATIENCE = 60
# Longer than a confirmation must have been on the screen.
A_LOOK = 0.5


def wait_until(is_so: Callable[[], object], what: Callable[[], str]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not is_so():
        assert time.monotonic() < deadline, what()
        time.sleep(0.02)


class Server:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port: int = free.getsockname()[1]
        self.process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        script = PROJECT / "tests/browser/support/smtp.py"
        command = [sys.executable, str(script), str(self.port), str(self.folder)]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE)
        wait_until(self.is_up, lambda: "the SMTP server has not started")

    def is_up(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self) -> None:
        if self.process:
            self.process.communicate()
            self.process = None


class Person:
    def __init__(self, name: str, server: Server) -> None:
        self.address = f"{name}@example.org"
        self.maildir = server.folder / self.address
        self.inbox = mailbox.Maildir(self.maildir)
        self.home = server.folder / name
        self.home.mkdir()
        self.environment = {
            "PATH": f"{server.folder / 'bin'}:{os.environ['PATH']}",
            "HOME": str(self.home),
            "PBM_HOME": str(self.home / "pbm"),
            "LANG": "C.UTF-8",
        }
        settings = self.home / ".msmtprc"
        settings.write_text(
            f"account default\nhost 127.0.0.1\nport {server.port}\nfrom {self.address}\n"
        )
        settings.chmod(0o600)
        self.pbm("id", "--email", self.address, "--sendmail", "msmtp -t")

    def pbm(self, *arguments: str) -> Any:
        command = ["pbm", *arguments, "--json"]
        run = subprocess.run(
            command, env=self.environment, capture_output=True, text=True, check=False
        )
        assert run.returncode == 0, f"{command}: {run.stdout}{run.stderr}"
        return json.loads(run.stdout)

    def games(self) -> list[Any]:
        return list(self.pbm("list")["games"])

    def states(self) -> Counter[str]:
        return Counter(game["status"]["state"] for game in self.games())

    def answer_all(self) -> None:
        self.pbm("import", str(self.maildir))
        for game in self.games():
            if game["your_turn"]:
                self.pbm("apply", game["id"], "--bot", "--nodes", "20", "--send")


class Window:
    """One command of a person's, in a terminal of 80 by 24."""

    def __init__(self, person: Person, command: str) -> None:
        self.person = person
        script = f'{command}; echo "status $?"; read -r line'
        self.tmux("new-session", "-d", "-x", "80", "-y", "24", "sh", "-c", script)

    def tmux(self, *arguments: str) -> str:
        own_server = ["-S", str(self.person.home / "tmux"), "-f", os.devnull]
        return subprocess.check_output(
            ["tmux", *own_server, *arguments], env=self.person.environment, text=True
        )

    def screen(self) -> str:
        return self.tmux("capture-pane", "-p", "-J")

    def wait_for(self, pattern: str) -> str:
        """Returns the pattern's last group."""
        found: list[str] = []

        def look() -> list[str]:
            found.extend(re.findall(pattern, self.screen()))
            return found

        wait_until(look, lambda: f"{pattern} is not in:\n{self.screen()}")
        return found[0]

    def press(self, keys: str) -> None:
        self.tmux("send-keys", "-l", "--", keys)

    def play(self, game: str) -> None:
        """Presses no key but those of a move and its confirmation."""
        move = self.person.pbm("hint", game, "--nodes", "20")["move"]
        self.press(":")
        self.wait_for("Your move: ")
        self.press(move)
        self.wait_for(f"Your move: {re.escape(move)}")
        self.press("\r")
        self.wait_for("Not played yet")
        time.sleep(A_LOOK)
        self.press("c")

    def close(self) -> int:
        status = int(self.wait_for(r"status (\d+)"))
        self.last_screen = self.screen()
        self.tmux("kill-server")
        return status


def play_round(ann: Person, before_move: Callable[[int], None]) -> tuple[int, str]:
    window = Window(ann, f"pbm play {shlex.quote(str(ann.maildir))} --send")
    played: list[str] = []
    for index in range(len(GAMES)):
        is_new = "".join(f"(?!{game})" for game in played)
        played.append(window.wait_for(rf"Game {is_new}([0-9a-f]{{8}})"))
        before_move(index)
        window.play(played[-1])
    return window.close(), window.last_screen


def play_through_neomutt(ann: Person, game: str, turns: int) -> None:
    manual = (PROJECT / "docs/mail.md").read_text().splitlines()
    (macro,) = (line.strip() for line in manual if line.startswith("    macro "))
    settings = ann.home / "neomuttrc"
    settings.write_text(f"set folder={ann.home}\nset record=''\n{macro}\n")
    window = Window(ann, f"neomutt -n -F {settings} -f {ann.maildir}")
    window.wait_for("Msgs:")
    window.press(f"l~s {game} ~s 'turn {turns}'\r")
    window.wait_for("Msgs:1/")
    window.press(macro.split()[2])
    window.wait_for(": type")
    window.play(game)
    window.wait_for("Sent ")
    window.press("q")
    window.wait_for("Press any key")
    window.press(" ")
    window.wait_for("Msgs:1/")
    window.press("x")
    assert window.close() == 0


def check_post(ann: Person, friends: list[Person], count: int) -> None:
    """Each of Ann's turns has arrived, once, in the thread of the mail that it answers."""
    subjects_by_id = {mail["Message-ID"]: mail["Subject"] for mail in ann.inbox}
    mails = [mail for friend in friends for mail in friend.inbox]
    assert len({mail["Subject"] for mail in mails}) == len(mails) == count, len(mails)
    assert not any("X-Unsent" in mail for mail in mails)
    replies = [mail for mail in mails if "In-Reply-To" in mail]
    assert len(replies) == count - len(GAMES)
    for mail in replies:
        (game,) = re.findall(r"game [0-9a-f]{8}", mail["Subject"])
        assert game in subjects_by_id[mail["In-Reply-To"]]
    for friend in friends:
        friend.pbm("import", str(friend.maildir))
    theirs = {game["id"]: game["turns"] for it in friends for game in it.games()}
    assert theirs == {game["id"]: game["turns"] for game in ann.games()}


def invite(ann: Person, friends: list[Person]) -> None:
    for index, name in enumerate(GAMES):
        side = ["--second"] if name in ("draughtagons2", "windmills2") else []
        ann.pbm("new", name, *side, "--send", "--to", friends[index % 3].address)


def play(server: Server) -> None:
    ann, *friends = (Person(name, server) for name in ("ann", "bob", "cat", "dan"))

    def friends_answer() -> None:
        for friend in friends:
            friend.answer_all()

    invite(ann, friends)
    friends_answer()
    status, screen = play_round(ann, lambda _: None)
    assert status == 0 and "Sent 8 mails" in screen, screen
    check_post(ann, friends, 16)

    friends_answer()
    status, _ = play_round(ann, lambda index: server.stop() if index == 5 else None)
    assert status == 6
    assert ann.states() == {"unsent": 3, "their-turn": 5}
    server.start()
    assert len(ann.pbm("play", str(ann.maildir), "--send")["sent"]) == 3
    assert ann.pbm("export", "--send")["sent"] == []
    check_post(ann, friends, 24)

    friends[0].answer_all()
    game = friends[0].games()[0]
    play_through_neomutt(ann, game["id"][:8], game["turns"])
    assert ann.states() == {"their-turn": 8}
    answered = [it["id"] for it in friends[0].games() if it["id"] != game["id"]]
    ann.pbm("import", str(ann.maildir))
    assert {it["id"] for it in ann.games() if it["your_turn"]} == set(answered)
    check_post(ann, friends, 25)
    print("Eight games, two rounds and a macro: each of Ann's 25 mails arrived once.")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "bin").mkdir()
        shutil.copy(sys.argv[1], folder / "bin/pbm")
        server = Server(folder)
        try:
            server.start()
            play(server)
        finally:
            server.stop()
            for left_open in folder.glob("*/tmux"):
                command = ["tmux", "-S", str(left_open), "kill-server"]
                subprocess.run(command, capture_output=True, check=False)


if __name__ == "__main__":
    main()
