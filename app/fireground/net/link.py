"""A client's connection to the host. It keeps trying, so either side may start first."""

import queue
import socket
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

import psutil
from pydantic import ValidationError

from fireground.errors import InputError
from fireground.net import messages as say

RETRY_S = 0.5
SILENCE_S = 10.0
_UNROUTED = ("127.", "169.254.")
"""This computer's own addresses, and those that an unplugged adapter gives itself."""


@dataclass(frozen=True)
class Address:
    """Where a host listens."""

    host: str = say.LOOPBACK
    port: int = say.DEFAULT_PORT

    @classmethod
    def parse(cls, text: str | None) -> Self:
        if text is None:
            return cls()
        host, _, port = text.strip().rpartition(":")
        if not (port.isascii() and port.isdigit() and len(port) < 6 and 0 < int(port) < 65536):
            raise InputError(f"{text} is not an address; write HOST:PORT, as in {cls()}.")
        return cls(host or say.LOOPBACK, int(port))

    def from_elsewhere(self) -> list["Address"]:
        """What another computer would type. Not every network finds a computer by its name."""
        if self.host not in (say.LOOPBACK, "localhost"):
            return [self]
        numbers = [
            address.address
            for addresses in psutil.net_if_addrs().values()
            for address in addresses
            if address.family == socket.AF_INET and not address.address.startswith(_UNROUTED)
        ]
        return [Address(host, self.port) for host in (socket.gethostname(), *numbers)]

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


class Lost:
    """Among the news when a connection that was up has gone down."""


class Link:
    """A connection to the host, kept up by a thread of its own."""

    def __init__(
        self, address: Address, role: say.Role, subscribe: bool = False, code: str | None = None
    ) -> None:
        self.address = address
        self._opening = say.as_line(say.Hello(protocol=say.PROTOCOL, role=role, code=code))
        self._opening += say.as_line(say.Subscribe()) if subscribe else b""
        self._news: queue.SimpleQueue[say.Reply | Lost] = queue.SimpleQueue()
        self._socket: socket.socket | None = None
        self._closed = threading.Event()
        threading.Thread(target=self._keep_connected, daemon=True).start()

    def news(self) -> Iterator[say.Reply | Lost]:
        """Whatever has come since the last call, without waiting."""
        while not self._news.empty():
            yield self._news.get()

    def send(self, request: say.Request) -> bool:
        """False if there is no connection. Nothing is kept for later: a stale order is a hazard."""
        with suppress(OSError):
            if connection := self._socket:
                connection.sendall(say.as_line(request))
                return True
        return False

    def close(self) -> None:
        self._closed.set()
        with suppress(OSError):
            if connection := self._socket:
                connection.shutdown(socket.SHUT_RDWR)

    def _keep_connected(self) -> None:
        while not self._closed.is_set():
            with suppress(OSError, UnicodeError):
                self._converse()
            if self._socket:
                self._socket = None
                self._news.put(Lost())
            self._closed.wait(RETRY_S)

    def _converse(self) -> None:
        where = (self.address.host, self.address.port)
        with socket.create_connection(where, SILENCE_S) as connection:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            connection.sendall(self._opening)
            self._socket = connection
            with connection.makefile("rb") as lines:
                for line in lines:
                    # A newer host may send kinds of message that this client does not know.
                    with suppress(ValidationError):
                        self._news.put(say.REPLIES.validate_json(line))
                    if self._closed.is_set():
                        return
