"""Run `varstar-imb` in a process of its own, and measure it (Linux only)."""

import os
import resource
import subprocess
import sys
import time
from typing import NamedTuple

# The process reports its own peak, because the one in `getrusage` is inherited from its parent.
_MEASURED = """
import re, sys
from varstar_imb.cli import main
status = main(sys.argv[1:])
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
sys.exit(status)
"""


class Cost(NamedTuple):
    seconds: float
    core_seconds: float
    megabytes: float


def run_python(*arguments: object, **environment: str) -> tuple[float, float, str]:
    """The wall time, the processor time and the output of a Python process."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    command, variables = [sys.executable, *map(str, arguments)], os.environ | environment
    done = subprocess.run(command, env=variables, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr)
    seconds, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    used = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return seconds, used, done.stdout


def run_command(*arguments: object, **environment: str) -> Cost:
    """What one command costs."""
    seconds, used, output = run_python("-c", _MEASURED, *arguments, **environment)
    return Cost(seconds, used, int(output.split()[-1]) / 1024)
