"""What the scripts that write and check tgl's C interface have in common."""

from pathlib import Path

# This folder also holds the headers' templates, the list of extensions and the record of released items.
INTERFACE_FOLDER = Path(__file__).resolve().parent
PROJECT_ROOT = INTERFACE_FOLDER.parent.parent
