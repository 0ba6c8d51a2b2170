"""The application, with the routes to the current game and the stored games."""

import asyncio
import logging
import re
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from bombctl.core.errors import BadInput, Failed
from bombctl.core.text import listed
from bombctl.languages import ENGLISH, call_in, speaking, tr, translated
from bombctl.runtime.ports import Panel
from bombctl.web.address import Endpoint, qr_rows
from bombctl.web.auth import KeyCheck
from bombctl.web.commands import CommandSender
from bombctl.web.decks import Editor, deck_routes
from bombctl.web.guests import guarded
from bombctl.web.http import HttpError, connection_of, error_response, json_bytes, json_response
from bombctl.web.key import for_guests
from bombctl.web.page_files import file_routes
from bombctl.web.streams import Allowed, Streams
from bombctl.wifi.credentials import Credentials

T = TypeVar("T")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Archive:
    """Functions on the stored games. Each may block, and may raise `Failed`."""

    kinds: Sequence[str]  # the first is the default
    games: Callable[[str, int | None], Iterable[object]]
    standings: Callable[[str], Iterable[object]]
    current: Callable[[str], int | None]
    players: Callable[[], Iterable[str]]
    csv_lines: Callable[[str], Iterable[str]]
    losses: Callable[[], Iterable[str]]
    backup: Callable[[], bytes]
    set_aside: Callable[[], Iterable[object]]  # old copies of the journal
    erase_set_aside: Callable[[str], None]  # raises `BadInput` for any other file's name
    decks: Editor


def application(
    panel: Panel,
    endpoint: Endpoint,
    key: Callable[[], str],
    network_for: Callable[[str], Credentials | None],
    archive: Archive,
    allowed: Allowed,
    reader: Executor,
) -> ASGIApp:
    streams, commands = Streams(panel, key, allowed), CommandSender(panel)
    reader = _Speaking(reader, streams.language)
    history = _HistoryRoutes(archive, reader)

    async def explain(request: Request, error: Exception) -> Response:
        with speaking(streams.language()):
            return _explained(request, error)

    async def state(request: Request) -> Response:
        return json_response(streams.view_for(request, await streams.latest()))

    async def command(request: Request) -> Response:
        await commands.send(request)
        return await state(request)

    async def link(request: Request) -> Response:
        # The address by which this phone reached us will also work for the phone beside it.
        reached = Endpoint(request.scope["server"][0].removeprefix("::ffff:"), endpoint.port)
        text = (reached if reached.shared else endpoint).link(for_guests(request.state.owners_key))
        wifi = None
        if own := network_for(text):
            wifi = {"name": own.name, "password": own.password, "qr": qr_rows(own.qr_text)}
        return json_response(
            {"link": text, "shared": endpoint.shared, "qr": qr_rows(text), "wifi": wifi}
        )

    api = [
        Route("/api/state", state),
        Route("/api/events", partial(streams.open, is_page=True)),
        Route("/api/signals", partial(streams.open, is_page=False)),
        Route("/api/commands", command, methods=["POST"]),
        Route("/api/link", link),
        Route("/api/log", history.games),
        Route("/api/log.csv", history.csv),
        Route("/api/stats", history.standings),
        Route("/api/current", history.current),
        Route("/api/players", history.players),
        Route("/api/losses", history.losses),
        Route("/api/backup", history.backup),
        Route("/api/set-aside", history.set_aside),
        Route("/api/set-aside/{name}", history.erase_set_aside, methods=["DELETE"]),
        *deck_routes(archive.decks, commands, reader),
    ]
    app = Starlette(
        routes=[*file_routes(streams.language), *(guarded(route, streams) for route in api)],
        exception_handlers=dict.fromkeys(
            (HttpError, HTTPException, ClientDisconnect, Exception), explain
        ),
    )
    app.router.redirect_slashes = False
    return KeyCheck(app, key)


class _Speaking(Executor):
    """Makes each call on another executor, in the table's language."""

    def __init__(self, executor: Executor, language: Callable[[], str]) -> None:
        self._executor, self._language = executor, language

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        return self._executor.submit(call_in, self._language(), partial(fn, *args, **kwargs))


def _explained(request: Request, error: Exception) -> Response:
    if isinstance(error, HttpError):
        return error_response(error.status, translated(error.why, **error.values))
    if isinstance(error, ClientDisconnect):
        return error_response(400, "the body was cut short")
    if isinstance(error, HTTPException):
        if error.status_code == 404 and (page := _page_meant(request)):
            return RedirectResponse(page)  # the browser carries the key's #fragment over
        why = "there is no such route" if error.status_code == 404 else error.detail.lower()
        return error_response(error.status_code, why, error.headers)
    log.warning("the page's server failed on a request", exc_info=error)
    return error_response(500, tr("the server failed: the system log says why"))


def _page_meant(request: Request) -> str | None:
    """The page that a mistyped address should lead to. A program's mistake gets its 404."""
    path = request.scope["path"].lower()
    if request.method not in ("GET", "HEAD") or path.startswith(("/api/", "/static/")):
        return None
    first_word = re.findall(r"[a-z0-9]+", path)[:1]
    if first_word == ["tv"]:
        return "/tv"
    from_a_browser = "text/html" in request.headers.get("accept", "")
    return "/" if from_a_browser or first_word in ([], ["index"]) else None


class _HistoryRoutes:
    """The routes to the stored games. They read on another thread, because a disk can be slow."""

    def __init__(self, archive: Archive, reader: Executor) -> None:
        self._archive, self._reader = archive, reader

    async def games(self, request: Request) -> Response:
        game, last = self._game(request), request.query_params.get("last")
        if last is not None and not re.fullmatch(r"[1-9][0-9]{0,8}", last):
            raise HttpError(400, "last must be a number of games, such as 20")
        count = int(last) if last else None
        return await self._list(request, lambda: self._archive.games(game, count))

    async def standings(self, request: Request) -> Response:
        game = self._game(request)
        return await self._list(request, lambda: self._archive.standings(game))

    async def current(self, request: Request) -> Response:
        game = self._game(request)
        body = await self._read(
            request, lambda: json_bytes({"current": self._archive.current(game)})
        )
        return Response(body, media_type="application/json")

    async def players(self, request: Request) -> Response:
        return await self._list(request, self._archive.players)

    async def losses(self, request: Request) -> Response:
        return await self._list(request, self._archive.losses)

    async def backup(self, request: Request) -> Response:
        body = await self._read(request, self._archive.backup)
        headers = {"content-disposition": 'attachment; filename="bombctl-backup.db"'}
        return Response(body, headers=headers, media_type="application/vnd.sqlite3")

    async def set_aside(self, request: Request) -> Response:
        return await self._list(request, self._archive.set_aside)

    async def erase_set_aside(self, request: Request) -> Response:
        def the_rest() -> Iterable[object]:
            try:
                self._archive.erase_set_aside(request.path_params["name"])
            except BadInput as error:
                raise HttpError(404, str(error)) from None
            return self._archive.set_aside()

        return await self._list(request, the_rest)

    async def csv(self, request: Request) -> Response:
        game = self._game(request)

        def lines() -> bytes:
            with speaking(ENGLISH):  # as `bombctl log --csv` writes it
                return "".join(self._archive.csv_lines(game)).encode()

        body = await self._read(request, lines)
        headers = {"content-disposition": f'attachment; filename="{game}.csv"'}
        return Response(body, headers=headers, media_type="text/csv")

    def _game(self, request: Request) -> str:
        kinds = self._archive.kinds
        game = request.query_params.get("game", kinds[0])
        if game not in kinds:
            raise HttpError(400, f"game must be {listed(kinds, 'or')}")
        return game

    async def _list(self, request: Request, items: Callable[[], Iterable[object]]) -> Response:
        # Item by item: one call for a long list would hold the interpreter and delay a tick.
        body = await self._read(request, lambda: b"[%b]" % b",".join(map(json_bytes, items())))
        return Response(body, media_type="application/json")

    async def _read(self, request: Request, read: Callable[[], bytes]) -> bytes:
        connection = connection_of(request.scope)
        connection.begin_long_answer()

        def unless_gone() -> bytes:
            return b"" if connection.closed else read()

        try:
            return await asyncio.get_running_loop().run_in_executor(self._reader, unless_gone)
        except Failed as failure:
            raise HttpError(503, str(failure)) from None
