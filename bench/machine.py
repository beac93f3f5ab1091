"""Prints the hardware, and the version of everything that is measured."""

import importlib.metadata
import os
import platform
import re
import subprocess
from pathlib import Path

from measuring import BENCH, BUILD


def first_line(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True).splitlines()[0]


def main() -> None:
    models = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    gigabytes = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGESIZE") / 2**30
    system = platform.freedesktop_os_release()["PRETTY_NAME"]
    processor = next(iter(models), platform.machine())
    print(f"{os.cpu_count()} cores of {processor}, {gigabytes:.0f} GB, {system}.")
    versions = [first_line(BUILD / "oddsmith", "--version"), first_line("c++", "--version")]
    versions.append(f"Python {platform.python_version()}")
    pinned = re.findall(r"(\S+)==", (BENCH / "requirements.txt").read_text())
    for name in sorted(set(pinned)):
        versions.append(f"{name} {importlib.metadata.version(name)}")
    for name in ("lrslib", "qsopt-ex"):
        versions.append(first_line("dpkg-query", "-W", "-f", "${Package} ${Version}", name))
    print(", ".join(versions) + ".")


if __name__ == "__main__":
    main()
