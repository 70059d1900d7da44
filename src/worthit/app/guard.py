"""Turns away requests that another site could have made, and bodies past the limit, before anything is read."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = ("localhost", "127.0.0.1", "::1")
JSON_LIMIT = 1_000_000
HEADERS = {
    "Content-Security-Policy": "frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    def __init__(self, app: ASGIApp, host: str, upload_limit: int) -> None:
        self.app, self.host, self.upload_limit = app, host.lower(), upload_limit

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        answer = JSONResponse({"detail": refusal[1]}, refusal[0]) if refusal else self.app
        await answer(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        # A site can point its own name at this address, but it can't make the browser send another name as Host.
        if _name(host) not in (*LOOPBACK, self.host, scope["server"][0]):
            return 403, "This app answers only at the address that `worthit serve` printed."
        # A link from elsewhere may open the page itself, which holds no data.
        elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site") and scope["path"] != "/"
        if elsewhere or headers.get("origin", f"http://{host}") != f"http://{host}":
            return 403, "This app answers only its own page, not other sites."
        if "transfer-encoding" in headers:
            return 411, "A request must state its Content-Length."
        limit = self.upload_limit if scope["path"] == "/api/uploads" else JSON_LIMIT
        if int(headers.get("content-length", 0)) > limit:
            return 413, f"This is past the limit of {limit / 1e6:,g} MB. Give large files to worthit when you start it."
        return None


def _name(host: str) -> str | None:
    try:
        return None if "@" in host else urlsplit(f"//{host}").hostname
    except ValueError:
        return None
