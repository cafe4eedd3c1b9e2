"""A program that a test talks to, and that cannot hold the test up for good."""

import subprocess
import threading
from contextlib import contextmanager


@contextmanager
def running(command, limit_s=240, **options):
    """As `with Popen(...)`, but the program is killed at the limit, or as soon as the test fails."""
    with subprocess.Popen(command, **options) as process:
        timer = threading.Timer(limit_s, process.kill)
        timer.start()
        try:
            yield process
            process.wait()
        finally:
            timer.cancel()
            process.kill()
