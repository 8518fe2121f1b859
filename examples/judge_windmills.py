"""A second judge of which branch stands, checked against a file of vectors.

It follows docs/format.md, for what verify_windmills.py can read. It takes at most
two branches, and no conditional moves.
"""

import json
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

from nacl.exceptions import BadSignatureError
from nacl.signing import VerifyKey
from verify_windmills import (
    SEALED,
    SIDES,
    Log,
    Unsupported,
    check_signatures,
    digest,
    parse,
    resigners,
    split_riders,
    u32,
    verify,
)

HOST, GUEST = 0, 1


@dataclass(eq=False)
class Branch:
    """A log that no other extends, with every rider that fits it."""

    log: Log
    links: list[bytes]
    heads: list[bytes]
    ending: object
    resigned: set[int] = field(default_factory=set)
    # By entry: the old move, and whether there is a consent.
    requests: dict[int, tuple[str, bool]] = field(default_factory=dict)
    # Each is a seat, an entry, and whether that stays.
    choices: set[tuple[int, int, bool]] = field(default_factory=set)

    def __len__(self) -> int:
        return len(self.log.entries)

    def key(self, seat: int) -> bytes:
        return (self.log.creator, self.log.guest)[seat].key

    def seat(self, entry: int) -> int:
        return self.log.authors()[entry - 1]

    def is_signed(self, seat: int, message: bytes, signature: str) -> bool:
        try:
            VerifyKey(self.key(seat)).verify(message, bytes.fromhex(signature))
        except BadSignatureError:
            return False
        return True

    def attach(self, rider: str) -> None:
        self.resigned |= resigners(self.log, [rider])
        if rider.startswith("if/"):
            raise Unsupported("it has a conditional move")
        if found := re.fullmatch(r"play/([01]),(\d+),(stays,)?(\w+)", rider):
            seat, n, stays = int(found[1]), int(found[2]), bool(found[3])
            if n <= len(self):
                parts = (bytes([seat]), bytes([stays]), self.heads[n])
                if self.is_signed(seat, digest("pbm1 play", *parts), found[4]):
                    self.choices.add((seat, n, stays))
        elif found := re.fullmatch(r"(?:ask|agree)/(\d+),([^,]+),(\w+),?(\w*)", rider):
            self.attach_request(int(found[1]), found[2], found[3], found[4])

    def attach_request(self, n: int, old: str, request: str, consent: str) -> None:
        if n > len(self) or self.has_consent(n):
            return
        old_head = digest("pbm1 entry", self.heads[n - 1], old, self.links[n - 1])
        parts, asker = (u32(n), old_head, self.heads[n]), self.seat(n)
        if self.is_signed(asker, digest("pbm1 ask", *parts), request):
            agreed = digest("pbm1 agree", *parts)
            has_consent = bool(consent) and self.is_signed(1 - asker, agreed, consent)
            self.requests[n] = (old, has_consent)

    def has_consent(self, n: int) -> bool:
        return self.requests.get(n, ("", False))[1]

    def has_chosen(self, seat: int, n: int) -> bool:
        return any(who == seat and entry >= n for who, entry, _ in self.choices)

    def entries_after(self, seat: int, n: int) -> list[int]:
        return [it for it in range(n + 1, len(self) + 1) if self.seat(it) == seat]

    def could_be_promised(self, n: int) -> bool:
        pair = self.log.entries[n - 2 : n]
        is_plain = all(it not in ("resign", "accept") and "+" not in it for it in pair)
        is_seated = GUEST in self.log.authors()[: max(n - 2, 0)]
        return self.log.dice != SEALED and is_seated and is_plain

    def has_surely_played(self, seat: int, n: int) -> bool:
        own = self.entries_after(seat, n)
        return len(own) > 4 or not all(map(self.could_be_promised, own))

    def side(self, seat: int) -> str:
        return SIDES[(self.log.creator_side + seat) % 2]

    def worth(self, result: object, seat: int) -> int:
        rising: list[object] = [None, self.side(1 - seat), "draw", self.side(seat)]
        return rising.index(result)

    def is_accepted(self, n: int) -> bool:
        decider = 1 - self.seat(n)
        chosen_to = min(n + 1, len(self)) if self.ending else n + 1
        is_played = self.has_surely_played(decider, n)
        return self.has_consent(n) or is_played or self.has_chosen(decider, chosen_to)

    def counted_ending(self) -> object:
        """Its ending, unless that follows a move which is only asked for."""
        for n in self.requests:
            if not self.is_accepted(n) and self.ending != self.side(1 - self.seat(n)):
                return None
        return self.ending

    def is_ended_by(self, seat: int) -> bool:
        return bool(self.counted_ending()) and self.seat(len(self)) == seat

    def is_given_up_by(self, seat: int) -> bool:
        return self.is_ended_by(seat) and self.ending == self.side(1 - seat)

    def result(self, counts: bool = True) -> object:
        ending = self.counted_ending() if counts else None
        seats = self.resigned & {self.seat(len(self))} if ending else self.resigned
        winners = [self.side(1 - seat) for seat in seats]
        return ending if not winners else winners[0] if len(winners) == 1 else "draw"


@dataclass
class Verdict:
    stands: Branch
    counts: bool = True
    disputed: bool = False
    forked_by: bytes = b""


def asks_to_replace(new: Branch, old: Branch, n: int) -> bool:
    is_named = new.requests.get(n, ("", False))[0] == old.log.entries[n - 1]
    is_explained = (old.seat(n), n, True) in old.choices
    return (is_named or is_explained) and not (old.ending and len(old) == n)


def rule_on_request(old: Branch, new: Branch, n: int) -> Verdict:
    asker = new.seat(n)
    decider = 1 - asker
    old_ending, new_ending = old.counted_ending(), new.counted_ending()
    may_be_promised = old_ending == old.side(decider) and old.could_be_promised(
        len(old)
    )
    stays_by_ending = old.is_ended_by(decider) and not may_be_promised
    has_stayed = (
        (decider, n, True) in old.choices
        or old.has_chosen(decider, n + 3)
        or old.has_surely_played(decider, n + (old.log.dice != SEALED))
        or stays_by_ending
    )
    has_gone_on = new.has_chosen(asker, n) or bool(new.entries_after(asker, n))
    is_owned = old.is_ended_by(asker) or (
        old_ending and old.has_chosen(asker, len(old))
    )
    if old.is_given_up_by(asker):
        return Verdict(old)
    if new.is_given_up_by(asker):
        return Verdict(new)
    if not new.is_accepted(n):
        is_free = has_gone_on or not old.entries_after(decider, n)
        is_won = new_ending == new.side(decider) and is_free
        is_answered = new.entries_after(decider, n) and not old.has_chosen(decider, n)
        is_followed = is_answered and new.has_chosen(asker, n) and not old.result()
        return Verdict(new if is_won or is_followed else old)
    if has_gone_on:
        if is_owned and old.has_chosen(decider, len(old)):
            return Verdict(old)
        return Verdict(new, disputed=has_stayed)
    if is_owned or stays_by_ending:
        if has_stayed or new.worth(new_ending, decider) <= old.worth(
            old_ending, decider
        ):
            return Verdict(old)
        return Verdict(new) if new.is_ended_by(asker) else Verdict(old, False, True)
    if has_stayed or (not new_ending and old.has_chosen(asker, n + 3)):
        return Verdict(old, disputed=True)
    return Verdict(new)


def rule_on_fork(branches: list[Branch], n: int) -> Verdict:
    signer = branches[0].seat(n)
    other = 1 - signer
    chosen = [it for it in branches if it.has_chosen(other, n) or it.has_consent(n)]
    played = [it for it in branches if it in chosen or it.entries_after(other, n)]

    def counts(branch: Branch) -> bool:
        return bool(
            branch.ending == branch.side(other)
            or branch in chosen
            or branch.has_surely_played(other, n)
            or (branch.ending == "draw" and played in ([], [branch]))
            or (not played and all(it.ending for it in branches))
        )

    def precedence(branch: Branch) -> tuple[int, ...]:
        is_won = branch.counted_ending() == branch.side(other)
        return (
            branch.is_given_up_by(signer),
            is_won and not chosen,
            branch in chosen,
            branch.has_surely_played(other, n),
            branch.worth(branch.result(counts(branch)), other),
            branch in played,
            not branch.ending,
            len(branch),
        )

    stands = max(branches, key=precedence)
    are_twins = len({it.log.entries[n - 1] for it in branches}) == 1
    if are_twins and len(played) < 2:
        return Verdict(stands)
    return Verdict(stands, counts(stands), True, stands.key(signer))


def rule_on_guests(games: list[Branch]) -> Verdict:
    seat_entry = games[0].log.authors().index(GUEST) + 1
    begun = [
        it for it in games if it.entries_after(HOST, seat_entry) or HOST in it.resigned
    ]

    def counts(game: Branch) -> bool:
        if game.ending != game.side(HOST):
            return game in begun
        return len(begun) < 2 or game.has_chosen(GUEST, seat_entry)

    stands = max(
        games,
        key=lambda it: (it in begun, it.worth(it.result(counts(it)), GUEST), len(it)),
    )
    named = stands.key(HOST) if len(begun) > 1 else b""
    return Verdict(stands, counts(stands), bool(named), named)


def judge(texts: list[str]) -> Verdict:
    logs, riders = [], []
    for text in texts:
        plain, its_riders = split_riders(text)
        log = parse(plain)
        logs.append(Branch(log, *check_signatures(log), verify(plain)["result"]))
        riders += its_riders
    tips: list[Branch] = []
    for branch in sorted(logs, key=len, reverse=True):
        if all(branch.heads[-1] not in tip.heads for tip in tips):
            tips.append(branch)
            for rider in riders:
                branch.attach(rider)
    if len(tips) == 1:
        return Verdict(tips[0])
    if len(tips) > 2:
        raise Unsupported("it has more than two branches")
    one, other = tips
    if one.key(GUEST) != other.key(GUEST):
        return rule_on_guests(tips)
    n = next(n for n, head in enumerate(other.heads) if head != one.heads[n])
    requests = [
        (old, new) for old, new in (tips, tips[::-1]) if asks_to_replace(new, old, n)
    ]
    agreed = [(old, new) for old, new in requests if new.has_consent(n)] or requests
    return rule_on_request(*agreed[0], n) if len(agreed) == 1 else rule_on_fork(tips, n)


def main(path: Path) -> int:
    passed = failed = 0
    for vector in json.loads(path.read_text(encoding="utf-8")):
        verdict = judge(vector["texts"])
        logs = [parse(split_riders(text)[0]) for text in vector["texts"]]
        found = {
            "stands": vector["stands"] is None
            or logs[vector["stands"]] == verdict.stands.log,
            "result": vector["result"] == verdict.stands.result(verdict.counts),
            "disputed": vector["disputed"] == verdict.disputed,
            "forked_by": (vector["forked_by"] or "") == verdict.forked_by.hex(),
        }
        wrong = [key for key, holds in found.items() if not holds]
        if wrong:
            print(f"{vector['name']}: {', '.join(wrong)}")
        passed += not wrong
        failed += bool(wrong)
    print(f"{passed} passed, {failed} failed")
    return 0 if passed and not failed else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
