"""Set up .venv if need be, then start the course, or test it.

python3 tools/run.py [svd-lab's arguments]
python3 tools/run.py test [pytest's arguments]
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install_project(extras: str) -> None:
    marker_path, expected = ENVIRONMENT / f"installed{extras}", (ROOT / "pyproject.toml").read_bytes()
    if marker_path.exists() and marker_path.read_bytes() == expected:
        return
    print("Installing into .venv. This takes a minute or two, once.", flush=True)
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    if subprocess.call(
        [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", f".{extras}"], cwd=ROOT
    ):
        sys.exit("The installation failed; pip's message is above.")
    marker_path.write_bytes(expected)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11, 4):
        sys.exit("SVD Lab needs Python 3.11.4 or later.")
    if arguments[:1] == ["test"]:
        install_project("[test]")
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", "--numprocesses=2", "--dist=loadfile", *arguments[1:]]
    else:
        install_project("")
        command = [str(PYTHON), "-m", "svd_lab", *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    main(sys.argv[1:])
