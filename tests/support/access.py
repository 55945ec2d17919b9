"""Tokens and certificates for tests."""

import subprocess

import grpc

ANN, BOB = "ann-0123456789abcdef", "bob-0123456789abcdef"


class Authority:
    """A CA in a folder, with a certificate for `address` and one for a client."""

    def __init__(self, folder, address="127.0.0.1"):
        self.folder = folder
        folder.mkdir(exist_ok=True)
        self.issue("ca")
        signed = ["-CA", self.file("ca.pem"), "-CAkey", self.file("ca.key"),
                  "-addext", "basicConstraints=CA:FALSE"]
        self.issue("server", *signed, "-addext", f"subjectAltName=IP:{address},DNS:localhost")
        self.issue("client", *signed)
        self.serving = ["--tls-cert", self.file("server.pem"), "--tls-key", self.file("server.key")]

    def file(self, name):
        return str(self.folder / name)

    def issue(self, name, *more):
        subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                        "ec_paramgen_curve:P-256", "-nodes", "-subj", f"/CN={name}", "-days", "2",
                        "-keyout", self.file(f"{name}.key"), "-out", self.file(f"{name}.pem"),
                        *more], check=True, capture_output=True)

    def trust(self, identity=None):
        """A client's credentials, with the certificate of the authority `identity` if given."""
        own = [identity.folder / name for name in ("client.key", "client.pem")] if identity else []
        return grpc.ssl_channel_credentials(*(path.read_bytes()
                                              for path in [self.folder / "ca.pem", *own]))
