"""Builds a zip that runs on Windows with no installation, rights or internet.

    python .ci/windows_folder.py [--python WINDOWS_PYTHON] OUT.zip

It runs on any system. It fetches conda-forge's Python for 64-bit Windows, unless it is given
another as a folder or a zip. It needs npm, for Leaflet's licence.
"""

import asyncio
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import rattler
from windows_licences import SITE, add_licences

ROOT = Path(__file__).parents[1]
NAME = "Great Game"
PYTHON = "python 3.12.*"
_UNNEEDED = shutil.ignore_patterns(
    "*.pdb",
    "*.lib",
    "__pycache__",
    "conda-meta",
    "ensurepip",
    "idlelib",
    "include",
    "site-packages",
    "tcl*",
    "test",
    "tk*",
    "_tkinter.pyd",
)

# Explorer runs a file from inside a zip without its neighbours. Some builds of Python keep
# SQLite and OpenSSL in Library\bin. With -I, no other Python on the laptop can interfere.
_LAUNCHER = r"""@echo off
setlocal
chcp 65001 >nul
if not exist "%~dp0python\python.exe" (
  echo Unpack the whole zip first: right-click it, and choose Extract All.
  echo Сначала распакуйте весь архив: правая кнопка, «Извлечь всё».
  pause
  exit /b 1
)
set "PATH=%~dp0python;%~dp0python\Library\bin;%PATH%"
"%~dp0python\python.exe" -I -m web %*
set STATUS=%errorlevel%
if not %STATUS%==0 if "%~1"=="" pause
exit /b %STATUS%
"""


async def fetch_python(to: Path) -> Path:
    windows = rattler.Subdir("win-64")
    packages = await rattler.solve(["conda-forge"], [PYTHON], platforms=[windows, "noarch"])
    # Nothing uses Tcl/Tk, and its extensions have licences of their own.
    packages = [it for it in packages if it.name.normalized != "tk"]
    await rattler.install(packages, to, platform=windows, show_progress=False)
    return to


def copy_python(given: Path, to: Path) -> str:
    """Returns its version, such as 3.12."""
    if given.is_dir():
        shutil.copytree(given, to, ignore=_UNNEEDED, ignore_dangling_symlinks=True)
    else:
        shutil.unpack_archive(given, to, "zip")
    found = [it for file in to.iterdir() if (it := re.fullmatch(r"python3(\d+)\.dll", file.name))]
    if not found or not (to / "python.exe").exists():
        raise click.UsageError(f"{given} is not a Windows Python: it has no python.exe at its top.")
    # The embeddable Python looks for packages only where this file says.
    for paths in to.glob("python3*._pth"):
        paths.write_text(f"{paths.read_text()}\nLib\\site-packages\nimport site\n")
    return f"3.{found[0][1]}"


def install(version: str, to: Path) -> None:
    """By uv, since pip would choose the dependencies of the system that it runs on."""
    target = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", version]
    command = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--link-mode", "copy"]
    fresh = ["--python", sys.executable, "--reinstall-package", "greatgame"]
    fresh += ["--no-binary", "greatgame"]
    tested = ["--constraints", "constraints.txt", "--only-binary", ":all:"]
    subprocess.run([*command, *target, *fresh, *tested, "--target", to, "."], check=True, cwd=ROOT)
    # Both hold paths of the machine that built them.
    shutil.rmtree(to / "bin", ignore_errors=True)
    for origin in to.glob("*.dist-info/direct_url.json"):
        origin.unlink()


@click.command(help=__doc__)
@click.option("--python", type=click.Path(exists=True, path_type=Path))
@click.argument("out", type=click.Path(dir_okay=False, path_type=Path))
def main(python: Path | None, out: Path) -> None:
    with TemporaryDirectory() as scratch, TemporaryDirectory() as fetched:
        python = python or asyncio.run(fetch_python(Path(fetched)))
        folder = Path(scratch) / NAME
        install(copy_python(python, folder / "python"), folder / SITE)
        (folder / f"{NAME}.bat").write_text(_LAUNCHER, encoding="utf-8", newline="\r\n")
        shutil.copy(ROOT / "LICENSE", folder / "LICENSE.txt")
        add_licences(folder)
        made = Path(shutil.make_archive(str(out.with_suffix("")), "zip", scratch))
    click.echo(f"{made}: {made.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
