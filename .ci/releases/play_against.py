"""Plays whole games between today's pbm and each release, in both roles, by pasting messages."""

import subprocess
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from home import Home
from released import ROOT, TARGET, build_programs

BOT = ("--bot", "--nodes", "30")
# After so many messages the player to move resigns. Windmills is short, and gets time to be won on the board.
MESSAGES, MESSAGES_OF_WINDMILLS = 10, 60


def play_to_the_end(host: Home, guest: Home, message: str) -> None:
    """Both must find the same position in every message, and list the same result."""
    for count in range(MESSAGES_OF_WINDMILLS + 3):
        state, theirs = (
            home.json("verify", "-", paste=message) for home in (host, guest)
        )
        for key in ("log", "turns", "code", "result", "awaits"):
            assert state[key] == theirs[key], (key, state[key], theirs[key], message)
        if state["awaits"] is None:
            break
        mover = host if state["to_move"] == state["creator"] else guest
        # Only the mover can see that a pending roll has ended the game.
        awaited = mover.state(message)["awaits"]
        most = MESSAGES_OF_WINDMILLS if state["game"] == "windmills" else MESSAGES
        turn = BOT if count < most else ("resign",)
        message = mover.answer(message, *(turn if awaited == "turn" else [awaited]))
    assert state["result"], message
    for home in (host, guest):
        home.state(message)
        listed = {game["id"]: game for game in home.json("list")["games"]}
        assert listed[state["id"]]["result"] == state["result"], (home, message)
    print(f"{state['result']} after {state['turns']} turns")


def two_turns(host: Home, guest: Home) -> str:
    opening = host.answer(host.send("new", "draughtagons"), "G7-F6")
    return guest.answer(opening, "E1-F1")


def conditional_move(host: Home, guest: Home) -> str:
    """The guest's pbm adds the promised answer, or else the host's does."""
    promise = host.answer(two_turns(host, guest), "G11-F11", "--if", "E2-F2,H11-G11")
    reply = guest.answer(promise, "E2-F2")
    if "H11-G11" not in reply:
        reply = host.answer(reply, "H11-G11")
    assert ",G11-F11,E2-F2,H11-G11/" in reply, reply
    return reply


def refused_takeback(host: Home, guest: Home) -> str:
    old = host.answer(two_turns(host, guest), "G11-F11")
    guest.state(old)
    request = host.send("takeback", "-", "G10-F10", paste=old)
    guest.run("apply", "-", "E2-F2", paste=request, status=5)
    reply = guest.answer(old, "E2-F2")
    assert ",G11-F11,E2-F2/" in reply, reply
    return reply


def agreed_takeback(host: Home, guest: Home) -> str:
    old = host.answer(two_turns(host, guest), "G11-F11")
    guest.state(old)
    request = host.send("takeback", "-", "G10-F10", paste=old)
    reply = guest.answer(guest.send("takeback", "-", "--agree", paste=request), "E2-F2")
    assert ",G10-F10,E2-F2/" in reply, reply
    return reply


def invitation(game: str) -> Callable[[Home, Home], str]:
    def start(host: Home, guest: Home) -> str:
        return host.send("new", game, "--vs", guest.key())

    start.__name__ = game
    return start


def openings(host: Home, guest: Home) -> list[Callable[[Home, Home], str]]:
    """Every game that both have, and each rider that they can play with."""
    ours, theirs = (
        {rules["game"] for rules in home.json("rules")["games"]}
        for home in (host, guest)
    )
    found = [invitation(game) for game in sorted(ours & theirs)]
    if host.has_riders():
        found += [conditional_move, refused_takeback]
        if guest.has_riders():
            found.append(agreed_takeback)
    return found


def main() -> None:
    # With an example, cargo builds the program just as it does for the tests.
    build = ["cargo", "build", "--locked", "--bin", "pbm", "--example", "pictures"]
    subprocess.run(build, cwd=ROOT, check=True)
    for version, released in build_programs().items():
        with TemporaryDirectory() as scratch:
            today = Home(TARGET / "debug/pbm", Path(scratch, "today"))
            old = Home(released, Path(scratch, version))
            for host, guest in ((today, old), (old, today)):
                for start in openings(host, guest):
                    who = f"{host.store.name} invites {guest.store.name}"
                    print(f"{who}, {start.__name__}:", end=" ", flush=True)
                    play_to_the_end(host, guest, start(host, guest))


if __name__ == "__main__":
    main()
