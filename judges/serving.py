"""Runs the built command's server."""

import os
import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit

TOKEN = "a-token-for-the-judges"


@contextmanager
def serving(binary, *flags):
    """Yields the server's address. Asked to stop, it must end cleanly."""
    command, env = [binary, "serve", "--listen", "127.0.0.1:0", *flags], {**os.environ, "DOSSIER_TOKEN": TOKEN}
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            link = urlsplit(server.stdout.readline())
            assert link.port, "the server did not start"
            yield f"http://{link.netloc}"
        finally:
            server.terminate()
    assert server.returncode == 0
