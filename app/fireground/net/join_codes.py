"""Who may join a class. Each role has its own code, and guesses are rationed."""

import secrets
from collections.abc import Callable
from typing import get_args

from fireground.net.messages import Role

_LETTERS, _CODE_LENGTH = "23456789ABCDEFGHJKMNPQRSTUVWXYZ", 8
MAX_GUESSES, LOCKED_OUT_S = 5, 60


class JoinCodes:
    """A class's codes, one for each role."""

    def __init__(self, now: Callable[[], float], local_only: bool = False) -> None:
        self.local_only = local_only
        self.codes: dict[Role, str] = {
            role: "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH))
            for role in get_args(Role)
        }
        self._now = now
        self._misses: list[tuple[float, str]] = []

    def objection(self, peer: str, role: Role, code: str | None) -> str | None:
        now = self._now()
        self._misses = [miss for miss in self._misses if now - miss[0] < LOCKED_OUT_S]
        if sum(guesser == peer for _, guesser in self._misses) >= MAX_GUESSES:
            return f"Too many wrong codes from this machine. Wait {LOCKED_OUT_S} s."
        if not code:
            return f"This class needs the {role}'s join code."
        typed = "".join(filter(str.isalnum, code)).upper()
        if secrets.compare_digest(typed.encode(), self.codes[role].encode()):
            return None
        self._misses.append((now, peer))
        return f"That is not the {role}'s join code."
