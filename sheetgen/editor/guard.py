"""Keeps everyone else out: other programs, other people on this computer, and other web pages."""

import secrets

from flask import Flask, Response, abort, request

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
    "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def new_token() -> str:
    """It begins every path. A cookie would also be sent to other ports of this computer."""
    return secrets.token_urlsafe(24)


def guard(app: Flask, token: str, port: int) -> None:
    hosts = {f"127.0.0.1:{port}", f"localhost:{port}"}

    @app.before_request
    def refuse_strangers() -> None:
        host, origin = request.headers.get("Host", ""), request.headers.get("Origin")
        given = request.path.split("/")[1].encode()
        is_ours = host in hosts and origin in (None, f"http://{host}")
        if not (is_ours and secrets.compare_digest(given, token.encode())):
            message = "Use the whole link that `sheetgen edit` printed when it started."
            abort(Response(message, 403, mimetype="text/plain"))

    @app.after_request
    def add_headers(response: Response) -> Response:
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        return response
