import subprocess
import sys

# A new process, so that the library isn't loaded yet, and is slow to be.
TWO_THREADS = """
import sys, time
from concurrent.futures import ThreadPoolExecutor
import polars as pl
from worthit.read.values.clean import plain

sys.addaudithook(lambda event, args: event == "import" and args[0] == "ftfy.bad_codecs" and time.sleep(0.5))
with ThreadPoolExecutor(2) as pool:
    mangled = pool.submit(plain, pl.Series(["A caf\\u00c3\\u00a9"]))
    time.sleep(0.2)
    escaped = pool.submit(plain, pl.Series(["A caf&eacute;"]))
    assert mangled.result().item() == escaped.result().item() == "A caf\\u00e9"
"""


def test_two_threads_can_be_the_first_to_need_the_library():
    done = subprocess.run([sys.executable, "-c", TWO_THREADS], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
