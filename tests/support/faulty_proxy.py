"""A TCP proxy that stalls or cuts its connections when a test says so."""

import contextlib
import socket
import threading

from support.daemon import connect


class Link:
    def __init__(self, client, server, is_stalled):
        self.client, self.server = client, server
        self.loses_requests = self.loses_replies = is_stalled

    def cut(self):
        for end in (self.client, self.server):
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()


class FaultyProxy:
    """What has stalled stays so, like a connection that a router has forgotten."""

    def __init__(self, target):
        self.target = target
        self.links = []
        self.is_stalled = False
        self.unanswered = None
        self.lost_bytes = b""
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self.listener.getsockname()[1]}"
        threading.Thread(target=self.accept, daemon=True).start()

    def accept(self):
        with contextlib.suppress(OSError):
            while True:
                client, _ = self.listener.accept()
                try:
                    link = Link(client, connect(self.target), self.is_stalled)
                except ConnectionRefusedError:
                    client.close()
                    continue
                link.server.settimeout(None)
                self.links.append(link)
                for is_request in (True, False):
                    threading.Thread(target=self.pass_on, args=(link, is_request),
                                     daemon=True).start()

    def pass_on(self, link, is_request):
        source, sink = (link.client, link.server) if is_request else (link.server, link.client)
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                if is_request and self.unanswered and self.unanswered in data:
                    self.unanswered, link.loses_replies = None, True
                if link.loses_requests if is_request else link.loses_replies:
                    self.lost_bytes += data
                else:
                    sink.sendall(data)
        if is_request or not link.loses_replies:
            link.cut()

    def stall(self):
        self.is_stalled = True
        for link in self.links:
            link.loses_requests = link.loses_replies = True

    def heal(self):
        self.is_stalled = False

    def lose_the_reply_to(self, method):
        """The next call of it arrives, but its answer never does."""
        self.unanswered = f"/{method} ".encode()

    def cut(self):
        for link in list(self.links):
            link.cut()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()
        self.cut()
