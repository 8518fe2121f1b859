"""A second verifier for readable Windmills logs, written from the docs alone.

It follows docs/format.md, docs/rules/common.md and docs/rules/windmills.md.
Of the riders it reads resignations. judge_windmills.py reads the others.
Install examples/requirements.txt to run it.
"""

import argparse
import base64
import contextlib
import hashlib
import io
import json
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms
from nacl.exceptions import BadSignatureError
from nacl.signing import VerifyKey

TWO_PLAYER, SOLO, HOTSEAT, BOT = MODES = ("two-player", "solo", "hotseat", "bot")
NO_DICE, OPEN, SEALED = DICE = ("none", "open", "sealed")
OTHER_GAMES = ("astrologic", "draughtagons", "homebase", "oflameron")
POSTAL_GAMES = ("astrologic2", "draughtagons2", "homebase2", "oflameron2", "windmills2")
RIDER_START, RIDER_END, MOST_RIDER_BYTES = "+rider/", ",fin", 16384
SIDES = ("sun", "moon")
# In reading order, which is also the order of their names.
CELLS = [row + column for row in "ABCDE" for column in "123456"]
ABOVE_LEFT_RIGHT_BELOW = ((-1, 0), (0, -1), (0, 1), (1, 0))


class Failure(Exception):
    """A log does not verify. The message is the class of failure."""


class Unsupported(Exception):
    """A log may be sound, but this verifier cannot tell."""


def require(condition: object, failure: str) -> None:
    if not condition:
        raise Failure(failure)


def u32(number: int) -> bytes:
    return number.to_bytes(4, "big")


def digest(*parts: str | bytes) -> bytes:
    """The format's H."""
    raw = (part.encode() if isinstance(part, str) else part for part in parts)
    return hashlib.sha256(b"".join(u32(len(part)) + part for part in raw)).digest()


@dataclass
class Seat:
    """A seat's share of the seal. What is absent is empty."""

    key: bytes = b""
    salt: bytes = b""
    link: bytes = b""
    signature: bytes = b""


@dataclass
class Log:
    game: str
    seed: bytes
    entries: list[str]
    mode: str
    dice: str
    creator_side: int
    invited: bool
    creator: Seat
    guest: Seat

    def authors(self) -> list[int]:
        """The seat that made each entry."""
        if self.mode != TWO_PLAYER:
            return [0] * len(self.entries)
        first = int(self.entries[:1] == ["join"] or self.creator_side == 1)
        return [(first + index) % 2 for index in range(len(self.entries))]

    def id(self) -> bytes:
        setup = bytes(
            [MODES.index(self.mode), DICE.index(self.dice), self.creator_side]
        )
        creator = (self.creator.key, self.creator.salt)
        invited = self.guest.key if self.invited else b""
        return digest("pbm1 id", "pbm1", self.game, self.seed, setup, *creator, invited)


def parse(text: str) -> Log:
    require(re.match(r"pbm[1-9][0-9]*/", text), "no-log")
    require(text.startswith("pbm1/"), "newer")
    require(len(text.encode(errors="replace")) <= 1 << 20, "too-long")
    fields = text.removesuffix(",end").split("/", 4)
    require(text.endswith(",end") and len(fields) == 5, "cut-off")
    _, game, seed, listed, seal = fields
    require(re.fullmatch(r"[a-z0-9]+(,[a-z0-9]+:[a-z0-9]+)*", game), "altered")
    require(re.fullmatch(r"[0-9a-f]{16}", seed), "altered")
    require(re.fullmatch(r"[A-Za-z0-9+/]*", seal) and len(seal) % 4 != 1, "altered")
    raw = base64.b64decode(seal + "==")
    require(base64.b64encode(raw).decode().rstrip("=") == seal, "altered")
    stream = io.BytesIO(raw)

    def take(count: int, present: bool = True) -> bytes:
        part = stream.read(count if present else 0)
        require(len(part) == count or not present, "cut-off")
        return part

    (flags,) = take(1)
    require(flags >> 2 & 3 != 3 and flags < 128, "altered")
    mode, dice = MODES[flags & 3], DICE[flags >> 2 & 3]
    side, invited, seated = flags >> 4 & 1, bool(flags & 32), bool(flags & 64)
    creator = Seat(take(32), take(16), take(16, dice == SEALED), take(64))
    guest = Seat(take(32, invited or seated))
    if seated:
        guest.salt, guest.link = take(16, dice == SEALED), take(16, dice == SEALED)
        guest.signature = take(64)

    if re.fullmatch(r"packed:(0|[1-9][0-9]*)", listed):
        raise Unsupported("the log is packed")
    entries = [] if listed == "new" else listed.split(",")
    require(len(entries) <= 4002 and not stream.read(), "altered")
    require(all(re.fullmatch(r"[A-Za-z0-9+-]+", e) for e in entries), "altered")
    log = Log(
        game, bytes.fromhex(seed), entries, mode, dice, side, invited, creator, guest
    )
    require(seated == (1 in log.authors()), "altered")
    return log


def check_signatures(log: Log) -> tuple[list[bytes], list[bytes]]:
    """Check both seats' signatures, and return each entry's link, and each head."""
    game_id, authors, seats = log.id(), log.authors(), (log.creator, log.guest)
    chains = [[seat.link] for seat in seats]
    for number, chain in enumerate(chains):
        for k in range(authors.count(number), 0, -1):
            earlier = digest("pbm1 link", game_id, bytes([number]), u32(k), chain[-1])
            chain.append(earlier[:16] if log.dice == SEALED else b"")
    anchors = [chain.pop() for chain in chains]
    links = [chains[author].pop() for author in authors]

    head = digest("pbm1 start", game_id, anchors[0])
    signed, heads = {0: head}, [head]
    for entry, author, link in zip(log.entries, authors, links, strict=True):
        if author in signed:
            head = digest("pbm1 entry", head, entry, link)
        else:
            guest = (log.guest.key, log.guest.salt, anchors[1])
            head = digest("pbm1 seat", head, entry, link, *guest)
        signed[author] = head
        heads.append(head)
    try:
        for author, head in signed.items():
            VerifyKey(seats[author].key).verify(head, seats[author].signature)
    except BadSignatureError:
        raise Failure("altered") from None
    return links, heads


def check_header(log: Log) -> None:
    name = log.game.split(",")[0]
    if name in OTHER_GAMES + POSTAL_GAMES:
        raise Unsupported(f"the game is {name}")
    require(name == "windmills", "newer")
    faults = (
        log.game != name,
        log.dice == NO_DICE,
        log.mode != TWO_PLAYER and (log.dice == SEALED or log.invited),
        log.invited and log.guest.key == log.creator.key,
        log.mode == SOLO,
        log.mode == HOTSEAT and log.creator_side == 1,
    )
    require(not any(faults), "illegal-setup")


def split_riders(text: str) -> tuple[str, list[str]]:
    """The plain log, and what stands between each whole rider's start and end."""
    log, start, rest = text.partition(",end" + RIDER_START)
    if not start:
        return text, []
    bodies, length = [], 0
    for piece in rest.split(RIDER_START):
        body, end, _ = piece.partition(RIDER_END)
        length += len(RIDER_START + body + RIDER_END)
        if end and length <= MOST_RIDER_BYTES:
            bodies.append(body)
    return log + ",end", bodies


def resigners(log: Log, riders: list[str]) -> set[int]:
    """The seats that have signed a resignation out of turn."""
    seats = set()
    for rider in riders:
        found = re.fullmatch(r"resign/([01]),([0-9a-f]{128})", rider)
        if not found or not log.guest.signature:
            continue
        seat = int(found[1])
        key = (log.creator, log.guest)[seat].key
        message = digest("pbm1 resign", log.id(), log.guest.key, bytes([seat]))
        with contextlib.suppress(BadSignatureError):
            VerifyKey(key).verify(message, bytes.fromhex(found[2]))
            seats.add(seat)
    return seats


def state_after_resigning(
    log: Log, seats: set[int], is_complete: bool
) -> dict[str, object]:
    """The keys of the state that these seats' resignations change."""
    if is_complete:
        seats = seats & set(log.authors()[-1:])
    if not seats:
        return {}
    winners = [SIDES[1 - (log.creator_side + seat) % 2] for seat in seats]
    return {
        "awaits": None,
        "dice_pending": False,
        "draw_offered": False,
        "result": winners[0] if len(winners) == 1 else "draw",
        "to_move": None,
    }


def dice_words(key: bytes) -> Iterator[int]:
    # This library's 16-byte nonce is the block counter and then the nonce.
    cipher = Cipher(algorithms.ChaCha20(key, bytes(16)), mode=None).encryptor()
    while True:
        yield int.from_bytes(cipher.update(bytes(4)), "little")


def below(n: int, words: Iterator[int]) -> int:
    return next(word for word in words if word < 2**32 // n * n) % n


def step(cell: str, down: int, right: int) -> str:
    """The name of a nearby cell, which may be off the board."""
    return chr(ord(cell[0]) + down) + str(int(cell[1:]) + right)


@dataclass
class Windmills:
    board: dict[str, str] = field(
        default_factory=lambda: {"C3": "knight", "C4": "knight"}
    )
    hand: dict[str, int] = field(default_factory=lambda: dict.fromkeys(SIDES, 10))
    turns: int = 0
    quiet_turns: int = 0
    draw_offered: bool = False
    result: str | None = None

    def cells_of(self, piece: str) -> list[str]:
        return [cell for cell in CELLS if self.board.get(cell) == piece]

    def empty_neighbours(self, cell: str) -> list[str]:
        near = (step(cell, *way) for way in ABOVE_LEFT_RIGHT_BELOW)
        return [other for other in near if other in CELLS and other not in self.board]

    def in_windmill(self, cell: str) -> bool:
        return any(
            all(
                self.board.get(step(cell, down * i, right * i)) == self.board[cell]
                for i in range(start, start + 3)
            )
            for down, right in ((0, 1), (1, 0))
            for start in (-2, -1, 0)
        )

    def play_order(self, order: str, side: str, opponent: str) -> None:
        legal = [
            f"{source}-{target}"
            for source in self.cells_of(side)
            for target in self.empty_neighbours(source)
        ]
        if self.hand[side]:
            legal += [cell for cell in CELLS if cell not in self.board]
        move, sign, victim = order.partition("x")
        require(move in legal or (order == "pass" and not legal), "illegal-turn")
        self.quiet_turns += 1
        if order == "pass":
            return
        source, _, target = move.rpartition("-")
        if source:
            del self.board[source]
        else:
            self.hand[side] -= 1
            self.quiet_turns = 0
        self.board[target] = side
        victims = self.cells_of(opponent) if self.in_windmill(target) else []
        require(victim in victims if sign else not victims, "illegal-turn")
        if sign:
            del self.board[victim]
            self.quiet_turns = 0

    def play_turn(self, turn: str) -> None:
        require(self.result is None, "illegal-turn")
        side, opponent = SIDES[self.turns % 2], SIDES[1 - self.turns % 2]
        self.turns += 1
        if turn == "resign":
            self.result = opponent
        elif turn == "accept":
            require(self.draw_offered, "illegal-turn")
            self.result = "draw"
        else:
            self.play_order(turn.removesuffix("+offer"), side, opponent)
            self.result = self.ending()
        self.draw_offered = turn.endswith("+offer") and self.result is None

    def ending(self) -> str | None:
        if not any(self.hand.values()):
            for loser, winner in (SIDES, SIDES[::-1]):
                if len(self.cells_of(loser)) <= 2:
                    return winner
        return "draw" if self.quiet_turns >= 100 or self.turns >= 4000 else None

    def move_knights(self, key: bytes) -> None:
        words = dice_words(key)
        for knight in self.cells_of("knight"):
            if free := self.empty_neighbours(knight):
                self.board[free[below(len(free), words)]] = self.board.pop(knight)


def verify(text: str) -> dict[str, object]:
    """Return the state that a log leads to, or raise Failure or Unsupported."""
    plain, riders = split_riders(text)
    log = parse(plain)
    links, _ = check_signatures(log)
    check_header(log)
    game, pending = Windmills(), False
    # Windmills has no random start and no roll that ends it: every entry is a turn.
    for n, entry in enumerate(log.entries, 1):
        if pending:
            both = links[n - 2 : n]
            game.move_knights(digest("pbm1 sealed dice", log.seed, u32(n - 1), *both))
        game.play_turn(entry)
        dice_follow = n % 2 == 0 and game.result is None
        if dice_follow and log.dice == OPEN:
            game.move_knights(digest("pbm1 open dice", log.seed, u32(n)))
        pending = dice_follow and log.dice == SEALED
    require(log.guest.key != log.creator.key, "illegal-setup")

    state: dict[str, object] = {
        "awaits": None if game.result else "turn",
        "board": game.board,
        "dice_pending": pending,
        "draw_offered": game.draw_offered,
        "game": "windmills",
        "hand": game.hand,
        "options": {},
        "result": game.result,
        "to_move": None if game.result else SIDES[game.turns % 2],
        "turns": game.turns,
    }
    compact = json.dumps(state, sort_keys=True, separators=(",", ":"))
    other = log.guest if log.mode == TWO_PLAYER else log.creator
    state |= state_after_resigning(log, resigners(log, riders), bool(game.result))
    return state | {
        "code": digest("pbm1 code", compact)[:4].hex(),
        "dice": log.dice,
        "id": log.id().hex(),
        "mode": log.mode,
        "players": {
            SIDES[log.creator_side]: log.creator.key.hex(),
            SIDES[1 - log.creator_side]: other.key.hex() if other.signature else None,
        },
    }


def run_vectors(path: Path) -> int:
    passed = failed = 0
    for vector in json.loads(path.read_text(encoding="utf-8")):
        log = vector.get("text") or vector["log"]
        if not re.match(r"[^/]*/windmills(,|/|$)", log) or "/packed:" in log:
            continue
        expected = vector.get("state") or {"error": vector["error"]}
        try:
            found = verify(log) | {"error": None}
        except Failure as failure:
            found = {"error": str(failure)}
        expected = {"error": None} | expected
        wrong = [k for k in found if k in expected and found[k] != expected[k]]
        for key in wrong:
            print(f"{vector['name']}: {key} is {found[key]}, not {expected[key]}")
        passed += not wrong
        failed += bool(wrong)
    print(f"{passed} passed, {failed} failed")
    return 0 if passed and not failed else 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("log", nargs="?", help="the text of a log")
    source.add_argument("--vectors", type=Path, metavar="FILE", help="test vectors")
    arguments = parser.parse_args()
    try:
        if arguments.vectors:
            return run_vectors(arguments.vectors)
        print(json.dumps(verify(arguments.log), indent=2, sort_keys=True))
    except Failure as failure:
        print(failure)
        return 3
    except Unsupported as reason:
        parser.error(f"only readable Windmills logs can be verified, and {reason}")
    except (OSError, ValueError, LookupError, TypeError) as error:
        parser.error(f"cannot read vectors from {arguments.vectors}: {error!r}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
