"""Serves the editor to this computer alone."""

import logging
import mimetypes
import socket
import threading
from collections.abc import Callable

from flask import Flask
from jinja2 import StrictUndefined
from waitress.server import create_server

from sheetgen.editor.guard import guard, new_token
from sheetgen.editor.pictures import MOST_UPLOAD_BYTES
from sheetgen.editor.routes import routes
from sheetgen.editor.workspace import EditRequest, Workspace
from sheetgen.output.worker_pool import WorkerPool
from sheetgen.problems import Spot, fail

_LOOPBACK = "127.0.0.1"
_THREADS = 12


def make_app(workspace: Workspace, token: str, port: int) -> Flask:
    mimetypes.add_type("text/javascript", ".js")  # the registry of Windows may say otherwise
    app = Flask(__package__, static_url_path=f"/{token}/static")
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.config["MAX_CONTENT_LENGTH"] = MOST_UPLOAD_BYTES
    app.extensions["workspace"] = workspace
    app.register_blueprint(routes, url_prefix=f"/{token}")
    guard(app, token, port)
    return app


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((_LOOPBACK, port))
    except OSError as error:
        message = f"port {port} cannot be used: {str(error.strerror).partition(' (')[0].lower()}"
        fail(Spot(), "port", message, "Leave out --port, and a free one is found.")


def serve(request: EditRequest, port: int, pool: WorkerPool, tell: Callable[[str], None]) -> None:
    """Until it is interrupted. `tell` is given the link, once it works."""
    logging.getLogger("waitress").setLevel(logging.ERROR)
    with _listen(port) as listener:
        token, port = new_token(), listener.getsockname()[1]
        workspace = Workspace(request, pool)
        app = make_app(workspace, token, port)
        server = create_server(
            app, sockets=[listener], threads=_THREADS, max_request_body_size=5 * MOST_UPLOAD_BYTES
        )
        tell(f"http://{_LOOPBACK}:{port}/{token}/")
        threading.Thread(target=workspace.start_first_page, daemon=True).start()
        server.run()
