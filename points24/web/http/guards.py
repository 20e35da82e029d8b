"""Keeping out those who were not invited: the code in the link, and limits on how often."""

import re
import secrets
from collections import deque

from points24.rules.play.clock import Clock

CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that is easily taken for another
CODE_LENGTH = 6
FREE_GUESSES, GUESSES_A_SECOND = 10, 0.5
KNOWN_ADDRESSES = 4096
TICKET_SECONDS = 60  # for a browser to start; where there is none, the ticket is never used


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def same_secret(given: str, secret: str) -> bool:
    return bool(secret) and secrets.compare_digest(given.encode(), secret.encode())


class Allowance:
    """A limit on how often something may happen: so many at once, and then so many a second."""

    def __init__(self, burst: int, rate: float, clock: Clock) -> None:
        self._burst, self._rate, self._clock = burst, rate, clock
        self._left, self._counted_at = float(burst), clock.now()

    @property
    def is_spent(self) -> bool:
        now = self._clock.now()
        self._left = min(self._burst, self._left + (now - self._counted_at) * self._rate)
        self._counted_at = now
        return self._left < 1

    def spend(self) -> None:
        self._left -= 1


class Door:
    """Checks the code in a link, and slows those who guess.

    Whoever has come in once has a pass, so a guesser behind the same address cannot lock them out.
    """

    def __init__(self, clock: Clock) -> None:
        self.code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        self.pass_word = new_secret()
        self._clock = clock
        self._guessers: dict[str, tuple[Allowance, deque[str]]] = {}
        self._tickets: dict[str, tuple[str, float]] = {}  # the link that each leads to, and until when

    def ticket_to(self, link: str) -> str:
        """Make a secret that leads to this link only once, and only if it is used soon."""
        ticket = new_secret()
        self._tickets[ticket] = link, self._clock.now() + TICKET_SECONDS
        return ticket

    def take_ticket(self, ticket: str) -> str | None:
        link, until = self._tickets.pop(ticket, ("", 0))
        return link if link and self._clock.now() < until else None

    def status_for(self, code: str, address: str, shown_pass: str) -> int:
        """Give the HTTP status for a code.

        An address that must wait is refused even the right one, or it could guess on.
        """
        code = code.lower()
        if not re.fullmatch(f"[a-z0-9]{{{CODE_LENGTH}}}", code):
            return 404
        is_right = same_secret(code, self.code)
        if is_right and same_secret(shown_pass, self.pass_word):
            return 200
        allowance, tried = self._guesser(address)
        if code in tried:  # the page of an earlier table keeps trying its own code
            return 404
        if allowance.is_spent:
            return 429
        if is_right:
            return 200
        allowance.spend()
        tried.append(code)
        return 404

    def _guesser(self, address: str) -> tuple[Allowance, deque[str]]:
        if address not in self._guessers:
            if len(self._guessers) >= KNOWN_ADDRESSES:
                del self._guessers[next(iter(self._guessers))]
            allowance = Allowance(FREE_GUESSES, GUESSES_A_SECOND, self._clock)
            self._guessers[address] = (allowance, deque(maxlen=FREE_GUESSES))
        return self._guessers[address]
