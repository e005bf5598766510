"""An SMTP server on loopback, which keeps what it is sent."""

import email
import email.policy
import json
import socketserver
import threading
from contextlib import contextmanager


class _Session(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            answer = b"250 ok"
            if line.upper().startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                text = b"".join(iter(self.rfile.readline, b".\r\n"))
                if self.server.is_full:
                    answer = b"452 the mailbox is full"
                else:
                    self.server.mails.append(email.message_from_bytes(text, policy=email.policy.default))
            self.wfile.write(b"221 bye\r\n" if line.upper().startswith(b"QUIT") else answer + b"\r\n")


@contextmanager
def mailbox(site):
    """Is the connection `smtp_default`. It has `mails`, and refuses more while `is_full`."""
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Session) as server:
        server.mails, server.is_full, server.daemon_threads = [], False, True
        extra = {"disable_ssl": True, "disable_tls": True, "from_email": "airflow@example.test"}
        address = {"host": "127.0.0.1", "port": server.server_address[1]}
        site.connect("smtp_default", json.dumps({"conn_type": "smtp", **address, "extra": extra}))
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()
