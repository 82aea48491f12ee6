"""What the scripts that write and check tgl's C interface have in common."""

from pathlib import Path

FOLDER = Path(__file__).resolve().parent
ROOT = FOLDER.parent.parent
