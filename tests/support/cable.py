"""A TCP relay in front of a server, with the faults of a network."""

import contextlib
import socket
import threading

from support.daemon import connect


class Link:
    def __init__(self, cable, near, far):
        self.cable, self.ends, self.is_stalled = cable, (near, far), False
        self.traffic = []
        for end in self.ends:
            end.settimeout(None)
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        # Before anything gets through, or a fault that follows the first reply would miss it.
        cable.links.append(self)
        for source, target in ((near, far), (far, near)):
            threading.Thread(target=self.carry, args=(source, target), daemon=True).start()

    def carry(self, source, target):
        with contextlib.suppress(OSError):
            while data := source.recv(1 << 16):
                if source is self.ends[1] and self.cable.loses(data):
                    break
                if not self.is_stalled:
                    target.sendall(data)
                self.traffic.append(data)
            if not data and not self.is_stalled:
                # The other direction goes on: a server that refuses a body reads the rest of it.
                return target.shutdown(socket.SHUT_WR)
        if not self.is_stalled:
            self.cut()

    def has_seen(self, text, times):
        """In either direction, whether or not it got through."""
        return b"".join(self.traffic).count(text.encode()) >= times

    def cut(self):
        for end in self.ends:
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)


class Cable:
    """Each fault hits the connections that are open. Later ones are sound."""

    def __init__(self, server):
        self.server, self.links, self.fatal, self.loss_count = server, [], [], 0
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self.listener.getsockname()[1]}"
        self.acceptor = threading.Thread(target=self.accept, daemon=True)
        self.acceptor.start()

    def accept(self):
        with contextlib.suppress(OSError):
            while near := self.listener.accept()[0]:
                try:
                    Link(self, near, connect(self.server.address))
                except ConnectionError:
                    near.close()

    def cut(self):
        for link in self.links:
            link.cut()

    def stall(self):
        """Nothing more gets through, and neither end is told."""
        for link in self.links:
            link.is_stalled = True

    def lose(self, *texts):
        """For each text in turn, cuts the connection in place of passing on a reply with it."""
        self.fatal += [text.encode() for text in texts]

    def loses(self, data):
        if not self.fatal or self.fatal[0] not in data:
            return False
        del self.fatal[0]
        self.loss_count += 1
        return True

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.listener.shutdown(socket.SHUT_RDWR)
        self.acceptor.join()
        self.cut()
        for each in (self.listener, *(end for link in self.links for end in link.ends)):
            each.close()
