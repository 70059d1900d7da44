"""What only a real process shows: start-up, signals, pipes and terminals."""

import os
import signal
import subprocess
import sys

import pytest

from worthit.cli import cli

WORTHIT = [sys.executable, "-m", "worthit"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and terminals")


@pytest.fixture
def many(write_csv):
    """More output than a pipe holds."""
    return write_csv("many.csv", [{"product_id": "p", "text": f"Review {n} is good. " * 9} for n in range(5000)])


def test_each_command_has_its_own_help(run):
    assert len({command.help for command in cli.commands.values()}) == len(cli.commands)
    assert "Filters:" in run("rank", "--help").stdout


def test_help_imports_no_heavy_library():
    done = subprocess.run([sys.executable, "-X", "importtime", *WORTHIT[1:], "rank", "--help"], capture_output=True)
    imported = {line.split("|")[-1].strip().split(".")[0] for line in done.stderr.decode().splitlines()}
    assert b"--weight" in done.stdout and "click" in imported
    assert not imported & {"polars", "numpy", "onnxruntime", "rich", "scipy", "fastapi", "httpx"}


@posix
@pytest.mark.parametrize("ending", ["pipe", signal.SIGINT, signal.SIGTERM])
def test_a_closed_pipe_or_a_signal_ends_it_cleanly(many, tmp_path, ending):
    (temporary := tmp_path / "temporary").mkdir()
    with subprocess.Popen(
        [*WORTHIT, "read", many],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=os.environ | {"TMPDIR": str(temporary)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # background jobs inherit SIG_IGN
    ) as process:
        process.stdout.readline()
        if ending == "pipe":
            process.stdout.close()
        else:
            process.send_signal(ending)
            process.wait(60)  # it is blocked on the full pipe, which nobody drains
        errors = process.stderr.read()
    assert process.returncode == (141 if ending == "pipe" else 130)
    assert b"Traceback" not in errors and b"Exception" not in errors
    assert not [path for path in temporary.rglob("*") if path.is_file()]


@posix
def test_progress_and_colour_appear_on_a_terminal_only():
    import pty

    ours, theirs = pty.openpty()
    env = {key: value for key, value in os.environ.items() if key != "NO_COLOR"} | {"TERM": "xterm"}
    shown = b""
    with subprocess.Popen([*WORTHIT, "demo"], stdout=theirs, stderr=theirs, env=env):
        os.close(theirs)
        while b"Then point" not in shown:
            shown += os.read(ours, 65536)
    os.close(ours)
    assert b"Mining" in shown and b"\x1b[32m" in shown
    piped = subprocess.run([*WORTHIT, "demo"], capture_output=True, env=env | {"PYTHONIOENCODING": "ascii"}, check=True)
    assert b"Halden" in piped.stdout
    assert b"\x1b" not in piped.stdout + piped.stderr and b"Mining" not in piped.stderr


def test_redirected_output_is_utf8_whatever_the_code_page(shop, write_csv):
    products = write_csv("named.csv", [{"product_id": "k3", "name": "Čajník 電気"}])
    command = [*WORTHIT, "explain", shop.reviews, products, "--opinions", shop.opinions, "--product", "k3"]
    done = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    printed = done.stdout.decode()
    assert "Čajník 電気" in printed and "−−" in printed and "?" not in printed


@pytest.mark.parametrize("command", [("rank",), ("explain", "--product", "k3")])
def test_the_same_input_gives_the_same_bytes(shop, command):
    def printed(seed, threads):
        env = os.environ | {"PYTHONHASHSEED": seed, "POLARS_MAX_THREADS": threads}
        return subprocess.check_output([*WORTHIT, *command, *shop.args, "--format", "json"], env=env)

    assert printed("1", "1") == printed("2", "4")
