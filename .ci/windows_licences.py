"""Gives the Windows zip a licence for each DLL and each wheel in it, or fails and names them."""

import asyncio
import fnmatch
import re
import shutil
import subprocess
import tarfile
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click
import rattler
from rattler.package_streaming import download_and_extract

SITE = "python/Lib/site-packages"


class Package(NamedTuple):
    """Its licence is fetched into `licences/NAME`."""

    name: str
    npm_version: str | None = None


_GDAL = f"{SITE}/pyogrio/gdal_data/LICENSE.TXT"
_PDFIUM = f"{SITE}/pypdfium2-*.dist-info/licenses/BUILD_LICENSES"
_NUMPY = f"{SITE}/numpy-*.dist-info/licenses/LICENSE.txt"

# A file's name, less `.dll` and the hash that a wheel adds, and where its licences are: a pattern
# of files that the zip already has, or a package, which is conda-forge's unless it is npm's.
LICENCES: dict[str, list[str | Package]] = {
    r"python3\d*": ["python/LICENSE*.txt"],
    r"ucrtbase|api-ms-win-.*": [Package("ucrt")],
    r"(concrt|msvcp|vcamp|vccorlib|vcruntime)140(_\w+)?": [Package("vc14_runtime")],
    r"vcomp140": [Package("vcomp14")],
    r"(lib)?ffi-8": [Package("libffi")],
    r"gdal": [_GDAL],
    r"geos(_c)?": [f"{SITE}/shapely-*.dist-info/licenses/LICENSE_GEOS"],
    r"geotiff": [Package("geotiff")],
    r"iconv-2": [Package("libiconv")],
    r"jpeg62": [Package("libjpeg-turbo"), f"{_PDFIUM}/libjpeg_turbo.ijg"],
    r"json-c": [Package("json-c")],
    r"lerc": [Package("lerc")],
    r"libbz2": [Package("bzip2")],
    r"lib(crypto|ssl)-\d(-x64)?": [Package("openssl")],
    r"libcurl": [Package("libcurl")],
    r"libde265-0": [Package("libde265")],
    r"libexpat": [Package("libexpat")],
    # conda-forge's libgcc has the runtime exception without the GPL. NumPy has both.
    r"libgcc_s_seh-1|libstdc\+\+-6": [_NUMPY],
    r"libheif": [Package("libheif")],
    r"liblzma": [Package("liblzma")],
    r"libpng16": [Package("libpng")],
    r"libscipy_openblas64_": [_NUMPY],
    r"libwinpthread-1": [Package("libwinpthread")],
    r"libxml2": [Package("libxml2")],
    # This is the one in zlib's sources. conda-forge's minizip is another library.
    r"minizip": [Package("libzlib"), _GDAL],
    r"pdfium": [_PDFIUM],
    r"proj_9": [f"{SITE}/pyproj-*.dist-info/licenses/LICENSE_proj"],
    r"qhull_r": [Package("qhull")],
    r"spatialite": [Package("libspatialite")],
    r"sqlite3": [],  # Public domain.
    r"tiff": [Package("libtiff")],
    r"z|zlib1?": [Package("libzlib")],
    # These wheels have libraries linked in, and lack their licences.
    r"cryptography-.*\.dist-info": [Package("openssl")],
    r"lxml-.*\.dist-info": [Package("libiconv"), Package("libzlib")],
    # These have no licence file. The Apache licence names no owner, so any copy serves.
    r"nicknames-.*\.dist-info": [f"{SITE}/tzdata-*.dist-info/licenses/licenses/LICENSE_APACHE"],
    r"xstatic_leaflet-1\.9\.3\..*\.dist-info": [Package("leaflet", npm_version="1.9.3")],
}

_PREFACE = """\
Great Game's own licence is LICENSE.txt. Below, each library is followed by the files or folders
that hold its licence. Paths start at the folder with Great Game.bat.
"""


def fetch_licence(package: Package, to: Path) -> None:
    with TemporaryDirectory() as scratch:
        if package.npm_version:
            found = _from_npm(f"{package.name}@{package.npm_version}", Path(scratch))
        else:
            found = asyncio.run(_from_conda_forge(package.name, Path(scratch)))
        if found.is_dir():
            shutil.copytree(found, to)


async def _from_conda_forge(name: str, scratch: Path) -> Path:
    # A licence is the same on every system, and not every library is built for Windows.
    found = await rattler.Gateway().query(
        ["conda-forge"], ["win-64", "linux-64"], [name], recursive=False
    )
    if records := [record for system in found for record in system]:
        newest = max(records, key=lambda it: (it.version, it.build_number))
        client = rattler.Client.default_client()
        await download_and_extract(client, newest.url, scratch, newest.sha256)
    return scratch / "info/licenses"


def _from_npm(package: str, scratch: Path) -> Path:
    if not (npm := shutil.which("npm")):
        raise click.ClickException(f"Install npm: the licence of {package} comes from it.")
    subprocess.run([npm, "pack", "--silent", package], cwd=scratch, check=True, capture_output=True)
    (found := scratch / "found").mkdir()
    with tarfile.open(next(scratch.glob("*.tgz"))) as packed:
        for name in fnmatch.filter(packed.getnames(), "package/LICEN[CS]E*"):
            if text := packed.extractfile(name):
                (found / Path(name).name).write_bytes(text.read())
    return found


def _has_text(path: Path) -> bool:
    return any(it.is_file() and it.stat().st_size for it in [path, *path.rglob("*")])


def _sources(library: Path, folder: Path) -> list[str | Package] | None:
    """None if nothing is known of it."""
    name = re.sub(r"(-[0-9a-f]{32})?\.dll$", "", library.name.lower())
    listed = next((it for names, it in LICENCES.items() if re.fullmatch(names, name)), None)
    own = [it.relative_to(folder).as_posix() for it in sorted(library.glob("[Ll][Ii][Cc][Ee]*"))]
    return [*own, *(listed or [])] if own else listed


def add_licences(folder: Path, fetch: Callable[[Package, Path], None] = fetch_licence) -> None:
    """Fills `licences/`, and lists in its README.txt where each library's are."""

    def texts(source: str | Package) -> list[str]:
        if isinstance(source, Package):
            if not (to := folder / "licences" / source.name).exists():
                fetch(source, to)
            source = f"licences/{source.name}"
        return sorted(
            it.relative_to(folder).as_posix() for it in folder.glob(source) if _has_text(it)
        )

    dlls = (it for it in folder.rglob("*") if it.suffix.lower() == ".dll")
    entries, lacking = [_PREFACE], []
    for library in sorted([*dlls, *folder.glob(f"{SITE}/*.dist-info")]):
        name, sources = library.relative_to(folder).as_posix(), _sources(library, folder)
        found = [texts(source) for source in sources or []]
        if sources is None or not all(found):
            lacking.append(name)
        places = [place for each in found for place in each] or ["(public domain)"]
        entries.append("\n    ".join([name, *places]))
    if lacking:
        advice = f"These have no licence in the zip. See LICENCES in {Path(__file__).name}."
        raise click.ClickException("\n  ".join([advice, *lacking]))
    (index := folder / "licences/README.txt").parent.mkdir(exist_ok=True)
    index.write_text("\n".join(entries) + "\n", encoding="utf-8", newline="\r\n")
