"""The frame round every command, tried with a stand-in for `info`."""

import io
import signal
import subprocess
import sys
import warnings
from pathlib import Path
from types import SimpleNamespace

import pytest

from nomdisamb.cli.app import COMMANDS
from nomdisamb.cli.progress import progress
from nomdisamb.errors import InputError, NomdisambWarning

# A shell starts background jobs with these ignored.
DEFAULT_SIGNALS = "import signal; [signal.signal(number, signal.SIG_DFL) for number in (signal.SIGINT, signal.SIGHUP)]"
ENDLESS = """
import sys, time, types
from nomdisamb.cli.app import main
from nomdisamb.io.output import write_table

def batches():
    yield [["a" * 100]] * 5000
    print("started", flush=True)
    time.sleep(60)

def info(output: str = "-"):
    write_table(["column"], batches(), output, "tsv")

sys.modules["nomdisamb.cli.info"] = types.SimpleNamespace(info=info)
main()
"""


def start(*arguments, stdout=subprocess.PIPE):
    program = f"{DEFAULT_SIGNALS}{ENDLESS}"
    return subprocess.Popen([sys.executable, "-c", program, "info", *arguments], stdout=stdout, stderr=subprocess.PIPE)


def test_help_lists_every_command(run):
    shown = run("--help")
    assert run() == shown
    assert [line.split()[0] for line in shown.out.partition("Commands:\n")[2].splitlines()] == list(COMMANDS)
    assert run("--version").out.startswith("nomdisamb ")


@pytest.mark.parametrize("arguments", [["lable"], ["--nope"], ["label", "--nope"], ["label", "-i"], ["explain"]])
def test_a_usage_mistake_is_one_line(run, arguments):
    code, out, err = run(*arguments)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert "--help" in err


def test_warnings_and_errors_are_one_line_each(run, monkeypatch):
    def info():
        for _ in range(2):
            warnings.warn("odd", NomdisambWarning, stacklevel=1)
        raise InputError("bad\n\x1bfile")

    monkeypatch.setitem(sys.modules, "nomdisamb.cli.info", SimpleNamespace(info=info))
    assert run("info") == (2, "", "nomdisamb: warning: odd\nnomdisamb: bad  file\n")


def test_a_closed_pipe_ends_quietly():
    with start() as process:
        assert process.stdout.readline() == b"column\n"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs the device that is always full")
def test_a_full_disk_is_one_line():
    with Path("/dev/full").open("wb") as full, start(stdout=full) as process:
        assert (process.stderr.read(), process.wait()) == (b"nomdisamb: No space left on device\n", 2)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_ends_quietly_and_leaves_no_file(tmp_path, number):
    with start("--output", tmp_path / "out.tsv") as process:
        assert process.stdout.readline() == b"started\n"
        process.send_signal(number)
        assert (process.stderr.read(), process.wait()) == (b"", 128 + number)
    assert not list(tmp_path.iterdir())


def test_ctrl_c_while_libraries_are_imported_is_quiet():
    program = f"""{DEFAULT_SIGNALS}
import sys
sys.addaudithook(lambda event, about: event == "import" and about[0] == "typer" and signal.raise_signal(signal.SIGINT))
from nomdisamb.cli.app import main
main()"""
    ended = subprocess.run([sys.executable, "-c", program, "--help"], capture_output=True)
    assert (ended.returncode, ended.stderr) == (130, b"")


@pytest.mark.parametrize("output", [[], ["-o", "a.xlsx"], ["-o", "a.csv"]])
def test_output_that_is_cut_short_is_an_error(tmp_path, output):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000))"
    program = f"{limit}; from nomdisamb.cli.app import main; main()"
    command = [sys.executable, "-u", "-c", program, "tuples", "--relation", "verb-toward", "-n", "2000"]
    with (tmp_path / "out").open("wb") as file:
        ended = subprocess.run([*command, *output], stdout=file, stderr=subprocess.PIPE, text=True, cwd=tmp_path)
    assert (ended.returncode, ended.stderr.count("\n"), "too large" in ended.stderr) == (2, 1, True), ended.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["out"]


@pytest.mark.parametrize(("on_terminal", "prints_rows"), [(True, False), (False, False), (True, True)])
def test_the_bar_is_drawn_only_on_a_terminal_that_gets_no_rows(monkeypatch, on_terminal, prints_rows):
    screen = type("Screen", (io.StringIO,), {"isatty": lambda self: on_terminal})()
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr(sys, "stdout", screen)
    monkeypatch.setenv("TERM", "xterm")
    with progress("Counting", prints_rows) as report:
        report(0, 4)
        report(1, 4)
    assert "25%" in screen.getvalue() if on_terminal and not prints_rows else screen.getvalue() == ""
