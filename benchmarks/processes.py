"""Wall time and peak memory of whole commands."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

BIN = Path(sys.executable).parent


def watch(command, directory, label=lambda process: "all"):
    """Run a command. Returns its seconds, and for each label the seconds seen and the peak MB of its processes."""
    seen, start = {}, time.perf_counter()
    root = psutil.Popen(command, cwd=directory, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while root.poll() is None:
        with suppress(psutil.Error):
            for process in (root, *root.children(recursive=True)):
                age, peak = seen.get(name := label(process), (0, 0))
                seen[name] = max(age, time.time() - process.create_time()), max(peak, process.memory_info().rss / 1e6)
        time.sleep(0.002 if time.perf_counter() - start < 2 else 0.03)
    if root.returncode:
        raise subprocess.CalledProcessError(root.returncode, command)
    return time.perf_counter() - start, seen
