"""Has one release write a store with all that it can do, for tests/frozen/releases. Give it the version.

Beside the store and its backup goes what that release said of them, and how it played on.
"""

import hashlib
import json
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from home import Home
from released import ROOT, build_programs


def mail(number: int, people: str, text: str) -> str:
    return (
        f"{people}\nSubject: Game {number}\nDate: Mon, 7 Sep 2026 10:00:00 +0000\n"
        f"Message-ID: <m{number}@example.org>\n\n{text}\n"
    )


class Club:
    """Ann's store is the one that is frozen. Each scene leaves a game in it, and steps that go on from there."""

    def __init__(self, program: Path, scratch: Path) -> None:
        self.ann, self.bob, self.cat, self.dan = (
            Home(program, scratch / name) for name in ("ann", "bob", "cat", "dan")
        )
        self.scratch = scratch
        self.steps: list[tuple[str, list[str]]] = []

    def then(self, about: str, *arguments: str) -> None:
        self.steps.append((about, list(arguments)))

    def id_of(self, message: str) -> str:
        return str(self.bob.json("verify", message)["id"])

    def two_turns(self, opponent: Home) -> str:
        opening = self.ann.answer(self.ann.send("new", "draughtagons"), "G7-F6")
        return opponent.answer(opening, "E1-F1")

    def elsewhere(self, home: Home, message: str, move: str) -> str:
        """A turn that is signed with the same key on a machine that has seen nothing."""
        other = Home(
            home.program, self.scratch / hashlib.sha256(message.encode()).hexdigest()
        )
        other.run("id", "--import", "-", paste=home.send("id", "--export"))
        return other.answer(message, move)

    def keys_and_contacts(self) -> None:
        invitation = self.bob.send("new", "windmills")
        log = self.ann.answer(self.bob.answer(invitation, "A1"), "E6")
        self.then("an old key plays on", "apply", self.bob.answer(log, "A5"), "A6")
        new_key = Home(self.ann.program, self.scratch / "new").send("id", "--export")
        self.ann.run("id", "--import", "-", paste=new_key)
        for name, home in (("bob", self.bob), ("cat", self.cat), ("Dän", self.dan)):
            self.ann.run("contact", name, home.key())

    def modes(self) -> None:
        bot = ("--bot", "--nodes", "30")
        for start in (
            ["oflameron", "--solo"],
            ["homebase", "--hotseat"],
            ["windmills", "--vs", "bot", "--nodes", "30"],
        ):
            log = self.ann.send("new", *start)
            for _ in range(2):
                log = self.ann.answer(log, *bot)
            move = self.ann.json("hint", log, "--nodes", "30")["move"]
            self.then(" ".join(start[:3]), "apply", self.id_of(log), move, "--dry-run")
        self.ann.send("new", "draughtagons", "--second", "--vs", "cat")
        self.ann.state(self.cat.answer(self.cat.send("new", "windmills"), "A1"))

    def sealed_dice(self) -> None:
        for game in ("astrologic", "oflameron"):
            log = self.bob.send("join", self.ann.send("new", game))
            for home in (self.ann, self.bob):
                log = home.answer(log, "--bot", "--nodes", "30")
            move = self.ann.json("hint", log, "--nodes", "30")["move"]
            self.then(f"sealed dice in {game}", "apply", self.id_of(log), move)

    def endings(self) -> None:
        log = self.ann.answer(self.two_turns(self.bob), "G11-F11")
        self.ann.state(self.bob.answer(log, "resign"))
        self.ann.answer(self.two_turns(self.cat), "resign")
        offer = self.ann.answer(self.two_turns(self.cat), "G11-F11+offer")
        self.ann.state(self.cat.answer(offer, "accept"))

    def thread(self) -> None:
        people = "From: Bob <bob@example.org>\nTo: Ann <ann@example.org>"
        reply = mail(1, people, self.two_turns(self.bob))
        log = self.ann.answer(reply, "G11-F11")
        self.then("a mail thread", "export", self.id_of(log), "--email")

    def amended(self) -> None:
        log = self.two_turns(self.bob)
        first = self.ann.answer(log, "G11-F11")
        self.ann.answer(log, "G11-F10", "--amend")
        self.then("no third answer", "apply", log, "G10-F9")
        answer = self.bob.answer(first, "E2-F2")
        self.then("the answer to an amended turn", "apply", answer, "H11-G11")

    def fork(self) -> None:
        log = self.ann.answer(self.two_turns(self.cat), "G11-F11")
        answer = self.cat.answer(log, "E2-F2")
        self.ann.state(answer)
        fork = self.elsewhere(self.cat, log, "E3-F3")
        self.ann.run("apply", fork, "H11-G11", status=5)
        self.then("a fork", "apply", fork, "H11-G11")
        self.then("the branch that stands", "apply", answer, "H11-G11")

    def put_away(self) -> None:
        log = self.ann.answer(self.two_turns(self.dan), "G11-F11")
        self.ann.run("forget", self.id_of(log))
        answer = self.dan.answer(log, "E2-F2")
        self.then("a game that was put away", "apply", answer, "H11-G11")
        lost = self.ann.answer(self.two_turns(self.dan), "resign")
        self.ann.run("forget", self.id_of(lost))

    def addresses(self) -> None:
        self.ann.run("contact", "bob", "--email", "bob@example.org")
        self.ann.run("contact", "Dän", "--email", "dan@example.net")
        log = self.ann.answer(self.two_turns(self.dan), "G11-F11")
        self.then("a contact's address", "export", self.id_of(log), "--email")
        club = "club@lists.example.org"
        people = f"From: Cat <cat@example.org>\nTo: {club}\nList-Post: <mailto:{club}>"
        post = mail(2, people, self.two_turns(self.cat))
        log = self.ann.answer(post, "G11-F11")
        self.then("a mailing list", "export", self.id_of(log), "--email")

    def conditional_moves(self) -> None:
        line = ("--if", "E2-F2,H11-G11")
        promise = self.ann.answer(self.two_turns(self.bob), "G11-F11", *line)
        plain = self.bob.answer(self.ann.state(promise)["log"], "E2-F2")
        self.then("my promise binds me", "apply", plain, "G10-F9")
        self.then("my promise is kept", "apply", plain, "H11-G11")
        log = self.ann.answer(self.two_turns(self.cat), "G11-F11")
        self.ann.state(self.cat.answer(log, "E2-F2", "--if", "H11-G11,E3-F3"))
        self.then("their promise", "apply", self.id_of(log), "H11-G11")

    def my_request(self) -> tuple[str, str]:
        old = self.ann.answer(self.two_turns(self.bob), "G11-F11")
        self.bob.state(old)
        return old, self.ann.send("takeback", old, "G10-F10")

    def takebacks(self) -> None:
        _, request = self.my_request()
        reply = self.bob.answer(self.bob.send("takeback", request, "--agree"), "E2-F2")
        self.then("my open request is agreed", "apply", reply, "G11-F11")

        old, request = self.my_request()
        self.bob.state(request)
        self.ann.state(self.bob.answer(old, "E2-F2"))
        self.then("after a refused request", "apply", self.id_of(old), "H11-G11")

        old, request = self.my_request()
        reply = self.bob.answer(self.bob.send("takeback", request, "--agree"), "E2-F2")
        self.ann.state(reply)
        self.then("after an agreed request", "apply", self.id_of(old), "G11-F11")

        log = self.ann.answer(self.two_turns(self.cat), "G11-F11")
        old = self.cat.answer(log, "E2-F2")
        self.ann.state(old)
        self.ann.state(self.cat.send("takeback", old, "E3-F3"))
        self.then("their open request", "takeback", self.id_of(old), "--agree")

    def resignations(self) -> None:
        log = self.ann.answer(self.two_turns(self.bob), "G11-F11")
        self.ann.run("resign", log)
        reply = self.bob.answer(log, "E2-F2")
        self.then("I have resigned", "apply", reply, "H11-G11")
        self.ann.state(self.cat.send("resign", self.two_turns(self.cat)))

    def notes_and_settings(self) -> None:
        self.ann.run("id", "--name", "Ann", "--page", "https://example.org/pbm.html")
        self.bob.run("id", "--name", "Bobby")
        log = self.two_turns(self.bob)
        self.ann.state(log)
        self.ann.run("note", log, "Watch the left flank — 左")
        self.ann.run("try", log, "G11-F11,E2-F2")
        self.then("a note and a tried line", "note", self.id_of(log))

    def league(self) -> None:
        self.ann.run("contact", "ann", self.ann.key())
        players = ("--game", "draughtagons", "--players", "ann,bob,cat")
        league = self.ann.send("league", "new", "Spring", *players)
        for pairing in "123":
            for home in (self.bob, self.cat):
                started = home.run("league", "play", league, pairing, status=None)
                if started.stdout.startswith("pbm1/"):
                    self.ann.run("import", "-", paste=started.stdout)
        self.ann.run("league", "rule", "Spring", "1", "draw")
        self.steps.insert(0, ("a league", ["league", "show", "Spring"]))


def shortened(printed: dict[str, Any]) -> dict[str, Any]:
    """Without boards, for which `code` stands, and with only the headers of a mail."""
    for key in ("board", "terrain", "mailto"):
        printed.pop(key, None)
    if "email" in printed:
        printed["email"] = printed["email"].split("\r\n\r\n")[0]
    return printed


def main(version: str) -> None:
    frozen = ROOT / "tests/frozen/releases" / version
    assert not frozen.exists(), "what is frozen never changes"
    with TemporaryDirectory() as scratch:
        club = Club(build_programs()[version], Path(scratch))
        ann = club.ann
        scenes = [club.keys_and_contacts, club.modes, club.sealed_dice, club.endings]
        scenes += [club.thread, club.amended, club.fork, club.put_away]
        questions = ["id", "contact", "list", "score"]
        if ann.has_riders():
            scenes += [
                club.addresses,
                club.conditional_moves,
                club.takebacks,
                club.resignations,
            ]
            questions.append("standings")
        if ann.has("league"):
            scenes += [club.notes_and_settings, club.league]
        for scene in scenes:
            scene()
        shutil.copytree(ann.store, frozen / "store")
        if ann.has("backup"):
            ann.run("backup", str(frozen / "backup.json"))

        steps = [(question, [question]) for question in questions]
        steps += [
            ("a game", ["export", game["id"]]) for game in ann.json("list")["games"]
        ]
        said = []
        for about, arguments in [*steps, *club.steps]:
            done = ann.run(*arguments, "--json", status=None)
            printed = shortened(json.loads(done.stdout))
            step = {"about": about, "arguments": arguments, "status": done.returncode}
            said.append(json.dumps({**step, "printed": printed}, ensure_ascii=False))
        (frozen / "said.jsonl").write_text("\n".join(said) + "\n")


if __name__ == "__main__":
    main(sys.argv[1])
