"""Who gets in: `/api/` needs a key, and every answer has headers that keep other sites out."""

import hashlib
import hmac
from collections.abc import Callable

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bombctl.core.commands import Access
from bombctl.web import limits
from bombctl.web.http import connection_of, error_response
from bombctl.web.key import for_guests

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "content-security-policy": _POLICY,
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
    "cache-control": "no-store",
}


class KeyCheck:
    """Middleware that every request passes."""

    def __init__(self, app: ASGIApp, key: Callable[[], str]) -> None:
        self._app, self._key = app, key

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        app = self._admit(scope) if scope["path"].startswith("/api/") else self._app
        await app(scope, receive, send_guarded)

    def _admit(self, scope: Scope) -> ASGIApp:
        connection, key = connection_of(scope), self._key()
        scheme, _, shown = Headers(scope=scope).get("authorization", "").partition(" ")
        given = shown.strip().encode() if scheme.lower() == "bearer" else b""
        for access, right in ((Access.OWNER, key), (Access.GUEST, for_guests(key))):
            if hmac.compare_digest(given, right.encode()):
                connection.trusted = True
                scope["state"].update(owners_key=key, access=access)
                return self._app
        connection.trusted = False
        connection.wrong_keys += 1
        headers = {"www-authenticate": "Bearer"}
        if connection.wrong_keys >= limits.WRONG_KEYS:
            headers["connection"] = "close"
        return error_response(401, "no key, or a wrong one: `bombctl link` gives the key", headers)


def access_of(request: Request) -> Access:
    """Which of the two keys the request has shown."""
    access: Access = request.state.access
    return access


def viewer_of(request: Request) -> str | None:
    """Which phone is asking, as a hash, so that its secret token never reaches the game."""
    token = request.headers.get("x-seat")
    return hashlib.sha256(token.encode()).hexdigest() if token else None
