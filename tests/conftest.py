import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, settings

from nomdisamb.cli import app

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


class Finished(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture(scope="session")
def run():
    """Runs a command line in this process: `run("label", "-i", "-", stdin="car lover")`."""

    def run(*arguments, stdin=None):
        given = io.BytesIO(stdin.encode() if isinstance(stdin, str) else stdin or b"")
        out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", newline="", write_through=True) for _ in range(2))
        with patch.object(sys, "stdin", io.TextIOWrapper(given, "utf-8")), redirect_stdout(out), redirect_stderr(err):
            code = app.run([str(argument) for argument in arguments])
        return Finished(code, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())

    return run
