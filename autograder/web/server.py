"""Listening, with waitress."""

import logging
import signal
import socket
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from waitress.server import create_server

from autograder.errors import AutograderError
from autograder.web import limits
from autograder.web.app import create_app
from autograder.web.site import Site

THREADS = 100
"""Most only wait their turn, but a request's time of arrival is noted once it has one."""
MOST_CONNECTIONS = 500
"""Windows can watch no more than 512 sockets."""
IDLE_SECONDS = 10


class Server:
    """It holds its port from the start, and answers once `run` is called."""

    def __init__(self, site: Site, host: str, port: int, url: str = "", proxy: str = "127.0.0.1") -> None:
        self._site = site
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            listener = socket.create_server((host, port), family=family, backlog=1024)
        except OSError as error:
            raise AutograderError(
                f"Cannot listen on {host}, port {port}: {error.strerror}. Choose another --port or --host."
            ) from error
        address, port = listener.getsockname()[:2]
        self.is_local = ip_address(address).is_loopback
        name = (
            socket.gethostname()
            if ip_address(address).is_unspecified
            else f"[{host}]"
            if ":" in host
            else host
        )
        self.own_url = f"http://{name}:{port}"
        self.url = url or self.own_url
        behind_proxy: dict[str, Any] = {
            "url_scheme": urlsplit(url).scheme,
            "url_prefix": urlsplit(url).path,
            "trusted_proxy": proxy,
            "trusted_proxy_headers": "x-forwarded-for",
        }
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # A short queue at a deadline is normal.
        self._waitress = create_server(
            create_app(site, url),
            sockets=[listener],
            threads=THREADS,
            connection_limit=MOST_CONNECTIONS,
            channel_timeout=IDLE_SECONDS,
            cleanup_interval=1,
            max_request_body_size=limits.MAX_UPLOAD_BYTES,  # It stores a body before we know who sent it.
            ident="",
            **(behind_proxy if url else {}),
        )

    def run(self) -> None:
        """Until Ctrl+C, or until a service manager asks it to stop."""
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            self._waitress.run()
        finally:
            self._site.course.book.close()
