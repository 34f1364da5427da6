"""Limits, files that point elsewhere, and files that are simply broken."""

import random
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from io import BytesIO

import pytest

from geo.base.errors import InputError
from geo.readers import Source, read_camp, read_homes
from geo.readers import source as limits
from geo.writers import Item
from tests.support.files import (
    MAP_WRITERS,
    archive,
    feature,
    geojson,
    homes_in,
    kml,
    pin,
    placemark,
    refusal_of,
    square,
    text,
    warnings_of,
    workbook,
)
from tests.support.paths import SAMPLES
from tests.support.spreadsheets import spreadsheet

CAMP, _ = read_camp(SAMPLES / "camp.geojson")
ITEMS = [Item(f.name, f.kind, f.shape) for f in CAMP.features[:4]]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Source("a.csv", b" " * (limits.MAX_FILE_BYTES + 1)), "at most 10 MB"),
        (lambda: archive({"a.kml": bytes(limits.MAX_UNPACKED_BYTES + 1)}), "at most 40 MB"),
        (lambda: archive({f"{n}.kml": "" for n in range(501)}), "at most 500 files"),
        (lambda: archive({"a.zip": archive({"a.csv": "x"}).data}), "another archive"),
        (lambda: text(kml("<Folder>" * 70, "</Folder>" * 70), "a.kml"), "64 levels"),
        (lambda: text("[" * 100_000, "a.json"), "64 levels"),
        (lambda: text("name,lat,lon\n" + "A,55.7,37.6\n" * 5001), "at most 5000 rows"),
        (lambda: text("name,lat,lon\n" + "A,55.7,37.6\n" * 2001), "at most 2000 homes"),
        (lambda: geojson(feature("Polygon", [square() * 20_001])), "at most 100000 corners"),
        (lambda: text(f"name,lat,lon\n{'A' * 121},55.7,37.6"), "at most 120 letters"),
        (lambda: Source("a.xls", b"\xd0\xcf\x11\xe0"), "Save the table as XLSX"),
        (lambda: Source("a.csv", b"\x89PNG"), "picture"),
        (lambda: Source("a.shp", b"\x00\x00\x27\x0a"), "in one ZIP"),
        (lambda: Source("a.zip", b"PK\x03\x04"), "damaged"),
        (lambda: SAMPLES / "missing.csv", "There is no file"),
        (lambda: SAMPLES, "is a folder"),
    ],
)
def test_refused_with_the_cause(make, cause):
    assert cause in refusal_of(make())


@pytest.fixture
def secret(tmp_path):
    """A readable map that no other file may lead to."""
    path = tmp_path / "secret.kml"
    path.write_text(kml(placemark("Secret", pin())))
    return path


def test_a_link_out_of_the_file_is_not_followed(secret):
    link = f"<NetworkLink><Link><href>{secret}</href></Link></NetworkLink>"
    markup = kml(placemark("A", pin()), link)
    for source in text(markup, "a.kml"), archive({"doc.kml": markup}, "a.kmz"):
        assert homes_in(source) == [("A", 55.75, 37.62)]
        assert "was not followed" in warnings_of(source)


def test_an_entity_is_refused(secret):
    doctype = f'<!DOCTYPE kml [<!ENTITY x SYSTEM "{secret.as_uri()}">]>'
    assert "entities" in refusal_of(text(doctype + kml(placemark("&x;", pin())), "a.kml"))


@pytest.mark.parametrize("name", ["a.vrt", "a.gpkg", "a.geojson", "a.csv", "a.shp"])
def test_a_virtual_layer_is_refused_under_any_name(secret, name):
    layer = f'<OGRVRTLayer name="secret"><SrcDataSource>{secret}</SrcDataSource></OGRVRTLayer>'
    markup = f"<OGRVRTDataSource>{layer}</OGRVRTDataSource>"
    assert "not KML" in refusal_of(text(markup, name))
    assert "Secret" not in refusal_of(archive({name: markup, "a.shx": ""}))


@pytest.mark.parametrize("definition", ["+proj=longlat +nadgrids={}", "+init={}:1"])
def test_a_coordinate_system_may_not_name_a_file(secret, definition):
    crs = {"type": "name", "properties": {"name": definition.format(secret)}}
    assert "another file" in refusal_of(geojson(feature("Point", [37.6, 55.7]), crs=crs))


def altered_geopackage(folder, script):
    path = folder / "a.gpkg"
    path.write_bytes(MAP_WRITERS[".gpkg"](ITEMS))
    with closing(sqlite3.connect(path)) as package:
        package.executescript(script)
    return path


def test_a_geopackage_may_not_have_a_virtual_table(tmp_path, secret):
    table = f"CREATE VIRTUAL TABLE x USING VirtualOGR(''{secret}'')"
    script = f"""PRAGMA writable_schema = ON;
        INSERT INTO sqlite_master VALUES ('table', 'x', 'x', 0, '{table}')"""
    assert "outside itself" in refusal_of(altered_geopackage(tmp_path, script))


def test_an_endless_view_is_never_run(tmp_path):
    script = """CREATE VIEW v AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n)
            SELECT i FROM n;
        INSERT INTO gpkg_contents (table_name, data_type) VALUES ('v', 'features')"""
    assert "“v” is not a table of shapes" in warnings_of(altered_geopackage(tmp_path, script))


@pytest.mark.slow
def test_a_table_does_not_pay_for_the_libraries_of_other_formats():
    script = (
        "import sys; from geo.readers import read_homes; read_homes(sys.argv[1]);"
        "print(sys.modules.keys() & {'geopandas', 'pandas', 'pyogrio', 'openpyxl', 'odfdo'})"
    )
    command = [sys.executable, "-c", script, SAMPLES / "homes.csv"]
    assert subprocess.check_output(command, text=True, cwd=SAMPLES.parents[1]).strip() == "set()"


OSM = """<osm><node id="1" lat="55.7" lon="37.6"/><node id="2" lat="55.701" lon="37.6"/>
<node id="3" lat="55.7" lon="37.601"/><way id="1"><nd ref="1"/><nd ref="2"/><nd ref="3"/>
<nd ref="1"/><tag k="building" v="yes"/></way><relation><member ref="1" role="outer"/>
<tag k="building" v="yes"/></relation></osm>"""
SEEDS = {
    "csv": lambda: Source.of(SAMPLES / "awkward/degrees-minutes.csv"),
    "cp1251": lambda: Source.of(SAMPLES / "awkward/russian-excel.csv"),
    "wkt": lambda: text('name,wkt,chance\nA,"POLYGON ((1 1, 1.001 1, 1 1.001, 1 1))",50%'),
    "geojson": lambda: geojson(feature("Polygon", [square()], name="A"), crs="EPSG:4284"),
    "kml": lambda: Source("a.kml", MAP_WRITERS[".kml"](ITEMS)),
    "gpx": lambda: text('<gpx><wpt lat="55.7" lon="37.6"><name>A</name></wpt></gpx>', "a.gpx"),
    "osm": lambda: text(OSM, "a.osm"),
    "xlsx": lambda: workbook({"List": [["name", "lat", "lon"], ["A", 55.7, 37.6]]}),
    "xls": lambda: spreadsheet("xls", {"List": [["name", "lat", "lon"], ["A", 55.7, 37.6]]}),
    "ods": lambda: spreadsheet("ods", {"List": [["name", "lat", "lon"], ["A", 55.7, 37.6]]}),
    "shapefile": lambda: Source.of(SAMPLES / "awkward/shapefile-in-folder.zip"),
    "gpkg": lambda: Source("a.gpkg", MAP_WRITERS[".gpkg"](ITEMS)),
}
SPLINTERS = [
    b"",
    b"0",
    b"9",
    b"-",
    b",",
    b";",
    b'"',
    b"\n",
    b"\x00",
    b"\xff",
    b"[]",
    b"{}",
    b"null",
]
SPLINTERS += [b"1e999", b"NaN", b"true", b"9" * 400, b"<a/>", b"\\ud800", "²".encode(), b"EMPTY"]


def damaged(source, chance):
    if source.is_archive and chance.random() < 0.7:
        with zipfile.ZipFile(BytesIO(source.data)) as packed:
            members = {name: packed.read(name) for name in packed.namelist()}
        name = chance.choice(list(members))
        return archive(members | {name: damaged(Source(name, members[name]), chance).data})
    data = bytearray(source.data)
    for _cut in range(chance.randint(1, 3)):
        at, splinter = chance.randrange(len(data) + 1), chance.choice(SPLINTERS)
        data[at : at + chance.choice([0, 1, len(splinter), 12])] = splinter
    return Source(source.name, bytes(data))


@pytest.mark.slow
@pytest.mark.parametrize("kind", SEEDS)
def test_a_damaged_file_is_read_or_refused(kind):
    seed, chance, refused = SEEDS[kind](), random.Random(kind), 0
    for _try in range(30 if kind in ("xlsx", "xls", "ods", "shapefile", "gpkg") else 200):
        source = damaged(seed, chance)
        try:
            homes = read_homes(source).homes
            read_camp(source)
        except InputError:
            refused += 1
        else:
            assert all(home.name and abs(home.point.lat) <= 90 for home in homes)
    assert refused
