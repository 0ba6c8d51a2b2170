"""Runs the page's server, from the first try for its port until it is stopped."""

import asyncio
import logging
import socket
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future, wait
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Any, TypeVar

from bombctl.runtime.ports import Panel
from bombctl.web import http
from bombctl.web.address import Endpoint, announced, own_network
from bombctl.web.key import KeyStore, for_guests
from bombctl.web.routes import Archive, application
from bombctl.web.streams import Allowed

T = TypeVar("T")

RETRY_S = 3.0
_STOP_WAIT_S = 0.5

log = logging.getLogger(__name__)


class Site:
    """The page's server. One thread calls `run`, and another calls `stop`."""

    def __init__(
        self, wanted: Endpoint, panel: Panel, state_dir: Path, archive: Archive, allowed: Allowed
    ) -> None:
        self.endpoint: Endpoint | None = None  # while it listens
        self.key: Callable[[], str] = KeyStore(state_dir)
        self._wanted, self._panel = wanted, panel
        self._state_dir, self._archive, self._allowed = state_dir, archive, allowed
        self._stop: Future[None] = Future()
        self._stopped = threading.Event()

    def run(self, opened: Callable[[str], None]) -> None:
        """Serve on this thread until stopped. `opened` gets the owner's link once it works."""
        try:
            if listener := self._listen():
                endpoint, key = Endpoint(*listener.getsockname()[:2]), self.key()
                with listener, announced(endpoint, self._state_dir):
                    self.endpoint = endpoint
                    log.info("the page is at %s and `bombctl link` gives its key", endpoint.url)
                    opened(endpoint.link(key))
                    asyncio.run(self._serve(listener, endpoint))
        finally:
            self.endpoint = None
            self._stopped.set()

    def invitation(self, owner: bool = False) -> tuple[str, bool] | None:
        """The guests' or the owner's link, and whether phones can reach it. None if it is down."""
        if not (endpoint := self.endpoint):
            return None
        return endpoint.link(self.key() if owner else for_guests(self.key())), endpoint.shared

    def stop(self) -> None:
        self._stop.set_result(None)
        if self.endpoint:
            self._stopped.wait(_STOP_WAIT_S)

    def _listen(self) -> socket.socket | None:
        """Try until it works: a port may come free, and at boot the network may not be up yet."""
        host = self._wanted.host
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        dual, warned = host == "::", False
        while not self._stop.done():
            try:
                return socket.create_server(self._wanted, family=family, dualstack_ipv6=dual)
            except (OSError, UnicodeError) as error:
                if not warned:
                    log.warning(
                        "no page for now: cannot listen on %s:%d (%s). Free it, or choose "
                        "another with web.listen or --listen",
                        *self._wanted,
                        getattr(error, "strerror", None) or error,
                    )
                warned = True
            wait([self._stop], RETRY_S)
        return None

    async def _serve(self, listener: socket.socket, endpoint: Endpoint) -> None:
        reader = _Reader()
        try:
            network_for = partial(own_network, state_dir=self._state_dir)
            app = application(
                self._panel, endpoint, self.key, network_for, self._archive, self._allowed, reader
            )
            await http.serve(app, listener, asyncio.shield(asyncio.wrap_future(self._stop)))
        finally:
            reader.shutdown()


class _Reader(Executor):
    """Runs one call at a time, on a daemon thread.

    Python waits for a pool's threads as it exits, so a long read would hold up the power-off.
    """

    def __init__(self) -> None:
        self._calls: SimpleQueue[tuple[Future[Any], Callable[[], object]] | None] = SimpleQueue()
        threading.Thread(target=self._run, name="history", daemon=True).start()

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future: Future[T] = Future()
        self._calls.put((future, partial(fn, *args, **kwargs)))
        return future

    def shutdown(self, wait: bool = False, *, cancel_futures: bool = False) -> None:
        self._calls.put(None)

    def _run(self) -> None:
        while self._do_next():
            pass

    def _do_next(self) -> bool:
        """False once it is shut down. A call of its own, so that no answer is kept in memory."""
        if (queued := self._calls.get()) is None:
            return False
        future, call = queued
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(call())
            except Exception as error:
                future.set_exception(error)
        return True
