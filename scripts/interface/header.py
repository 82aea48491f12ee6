"""Reading include/tgl.h, and compiling C against it."""

import os
import re
import subprocess
import tempfile
from pathlib import Path

from . import ROOT

INCLUDE = ROOT / "include"


def code(name: str = "tgl.h") -> str:
    return re.sub(r"/\*.*?\*/", "", (INCLUDE / name).read_text(), flags=re.DOTALL)


def prototypes(name: str = "tgl.h") -> dict[str, str]:
    """Each function's declaration on one line, without the names of its parameters."""
    found = re.finditer(r"^(?!typedef)[\w *]+?\b(t?gl[A-Z]\w*)\([^)]*\)", code(name), flags=re.MULTILINE)
    return {
        match[1]: re.sub(r"(?: |(?<=\*))\w+(?=[,)\[])", "", " ".join(match[0].split())) for match in found
    }


def run_c(source: str) -> str:
    """Compiles and runs a program that includes the header, and returns what it prints."""
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "program")
        command = [os.environ.get("CC", "cc"), f"-I{INCLUDE}", "-xc", "-", "-o", str(program)]
        subprocess.run(
            command, input=f"#include <stdio.h>\n#include <tgl.h>\n{source}", text=True, check=True
        )
        return subprocess.check_output([program], text=True)
