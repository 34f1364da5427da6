"""The Windows zip is built only if each DLL and each wheel in it has its licence."""

import runpy

import pytest
from click import ClickException

from tests.support.paths import ROOT

add_licences = runpy.run_path(str(ROOT / ".ci/windows_licences.py"))["add_licences"]

SITE = "python/Lib/site-packages"
HASH = "75127e764628a95f6db9f5070bfc87cb"
HEIF = f"libheif-{HASH}.dll"
GEOS = f"shapely.libs/geos_c-{HASH}.dll"
GEOS_TEXT = "shapely-2.2.0.dist-info/licenses/LICENSE_GEOS"


def install(folder, *names):
    for name in names:
        (path := folder / SITE / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(name)


def fetch(package, to):
    to.mkdir(parents=True)
    (to / "COPYING").write_text(f"The terms of {package.name}")


def named(error):
    return [line.strip().removeprefix(f"{SITE}/") for line in error.value.message.splitlines()[1:]]


def test_a_licence_is_fetched_only_if_the_zip_lacks_it_and_all_are_listed(tmp_path):
    install(tmp_path, HEIF, f"other.libs/{HEIF}", GEOS, GEOS_TEXT, "sqlite3.dll")
    add_licences(tmp_path, fetch)

    licences = tmp_path / "licences"
    assert sorted(it.name for it in licences.iterdir()) == ["README.txt", "libheif"]
    assert (licences / "libheif/COPYING").read_text() == "The terms of libheif"
    index = (licences / "README.txt").read_text()
    assert f"{SITE}/{HEIF}\n    licences/libheif\n" in index
    assert f"{GEOS}\n    {SITE}/{GEOS_TEXT}\n" in index
    assert "sqlite3.dll\n    (public domain)\n" in index


def test_a_wheel_with_a_licence_of_its_own_also_gets_that_of_what_is_linked_in(tmp_path):
    own = "cryptography-51.0.1.dist-info/licenses"
    install(tmp_path, f"{own}/LICENSE")
    add_licences(tmp_path, fetch)
    assert f"{own}\n    licences/openssl\n" in (tmp_path / "licences/README.txt").read_text()


@pytest.mark.parametrize(
    ("file", "culprit"),
    [
        pytest.param(f"libx265-{HASH}.dll", None, id="an unknown DLL"),
        pytest.param("new/ZSTD.DLL", None, id="one that only starts as a known one does"),
        pytest.param(GEOS, None, id="a wheel has dropped the text"),
        pytest.param("bare-1.0.dist-info/METADATA", "bare-1.0.dist-info", id="a bare wheel"),
    ],
)
def test_the_build_fails_and_names_what_has_no_licence(tmp_path, file, culprit):
    install(tmp_path, HEIF, file)
    with pytest.raises(ClickException) as error:
        add_licences(tmp_path, fetch)
    assert named(error) == [culprit or file]


def test_the_build_fails_if_a_package_brings_no_text(tmp_path):
    install(tmp_path, HEIF)
    with pytest.raises(ClickException) as error:
        add_licences(tmp_path, lambda _package, to: to.mkdir(parents=True))
    assert named(error) == [HEIF]
