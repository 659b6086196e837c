"""Receives a webhook, and keeps each notice once in SQLite. Put what you do with one in `handle`.

pip install standardwebhooks
KILTIS_WEBHOOK_SECRET=whsec_... python receiver.py PORT FILE
"""

import json
import os
import sqlite3
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any

from standardwebhooks import Webhook, WebhookVerificationError

if len(sys.argv) != 3 or not sys.argv[1].isdecimal() or not os.environ.get("KILTIS_WEBHOOK_SECRET"):
    sys.exit(__doc__)
webhook, db = Webhook(os.environ["KILTIS_WEBHOOK_SECRET"]), sqlite3.connect(sys.argv[2])
db.execute("CREATE TABLE IF NOT EXISTS notices (id TEXT PRIMARY KEY, notice)")
MOST_BYTES = 65536


def handle(notice: dict[str, Any]) -> None:
    """What you write to `db` happens exactly once. Anything else can happen again after a crash."""
    print(json.dumps(notice), flush=True)


class Receiver(BaseHTTPRequestHandler):
    timeout = 5  # Requests are taken one at a time, so a silent caller must not hold the line.

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if not length.isdecimal() or int(length) > MOST_BYTES:
            self.send_error(400, f"Content-Length must be at most {MOST_BYTES}")
            return
        body = self.rfile.read(int(length))
        try:
            # The signature covers the bytes as they came, the id, and a time within five minutes of now.
            notice = webhook.verify(body, dict(self.headers))
        except (WebhookVerificationError, ValueError) as error:
            self.send_error(401, "Bad signature", str(error))
            return
        # A repeat has the same id. If `handle` raises, nothing is kept and Kiltis tries again.
        with db:
            row = self.headers["webhook-id"], body.decode()
            if db.execute("INSERT OR IGNORE INTO notices VALUES (?, ?)", row).rowcount:
                handle(notice)
        self.send_response(204)  # only now that it is safe on disk
        self.end_headers()


server = HTTPServer(("127.0.0.1", int(sys.argv[1])), Receiver)
print(f"Listening at http://127.0.0.1:{server.server_port}/", file=sys.stderr)
server.serve_forever()
