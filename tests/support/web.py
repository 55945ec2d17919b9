"""A real `brett web` process, and plain HTTP to it."""

import http.client
import json
from urllib.parse import urlencode

from support.daemon import PATIENCE, Server


def request(address, method, path, body=None, headers=None, tls=None):
    connection = (http.client.HTTPSConnection(address, timeout=PATIENCE, context=tls) if tls
                  else http.client.HTTPConnection(address, timeout=PATIENCE))
    connection.request(method, path, body, headers or {})
    return connection.getresponse()


def post_bytes(path, message):
    """A request as it travels."""
    body = json.dumps(message)
    return (f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n\r\n"
            f"{body}").encode()


def get(address, path):
    with request(address, "GET", path) as reply:
        return reply.status, reply.read().decode()


def metrics(address):
    lines = get(address, "/metrics")[1].splitlines()
    return {line.rpartition(" ")[0]: float(line.split()[-1]) for line in lines if line[0] != "#"}


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


def reason_of(error):
    return error["details"][0]["reason"]


def events(reply, ids=None):
    """The name and the data of each server-sent event. Their ids are added to `ids`."""
    name = "message"
    for line in reply:
        field, _, value = line.decode().rstrip("\n").partition(": ")
        if field == "event":
            name = value
        elif field == "id" and ids is not None:
            ids.append(value)
        elif field == "data":
            yield name, json.loads(value)


class Web(Server):
    SUBCOMMAND = "web"

    def open(self, method, body="", headers=None, **options):
        """`method` is "Service/Method" or a path."""
        path = method if method.startswith("/") else f"/brett.v1.{method}"
        body = json.dumps(body) if isinstance(body, dict) else body
        return request(self.address, "POST", path, body, headers, **options)

    def get(self, method, query=(), headers=None):
        path = method if method.startswith("/") else f"/brett.v1.{method}"
        return request(self.address, "GET", f"{path}?{urlencode(query)}", headers=headers)

    def refuses(self, *arguments, status=400, **options):
        """The error that a GET is answered with."""
        with self.get(*arguments, **options) as reply:
            assert reply.status == status, reply.status
            return json.load(reply)

    def post(self, *arguments, status=200, **options):
        with self.open(*arguments, **options) as reply:
            answer = json.load(reply)
        assert reply.status == status, answer
        return answer
