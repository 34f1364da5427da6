import json

import geopandas
import pytest
import shapely
from msgspec.structs import replace

from geo.base.errors import InputError
from geo.readers import Source, read_camp, read_homes
from geo.readers.formats import read_contents
from geo.readers.plans import settle, sketch
from geo.readers.records import Report
from tests.support.files import (
    archive,
    feature,
    geojson,
    homes_in,
    kml,
    outline,
    pin,
    placemark,
    refusal_of,
    square,
    text,
    warnings_of,
)
from tests.support.paths import SAMPLES

AWKWARD = SAMPLES / "awkward"
PATH = "<LineString><coordinates>37.6,55.7 37.61,55.7 37.61,55.71</coordinates></LineString>"


def test_every_folder_is_read():
    assert [name for name, *_where in homes_in(AWKWARD / "two-folders.kml")] == ["А", "Б", "В"]


def test_a_placemark_with_only_an_address_is_refused():
    assert "(Б): It has an address but no coordinates" in refusal_of(AWKWARD / "address-only.kml")


def test_a_placemark_that_google_found_by_its_columns():
    data = '<Data name="Координаты"><value>55.75, 37.62</value></Data>'
    found = f"<address>55.75, 37.62</address><ExtendedData>{data}</ExtendedData>"
    assert homes_in(text(kml(placemark("A", found)), "map.kml")) == [("A", 55.75, 37.62)]


def test_a_shapes_surname_is_part_of_its_name():
    source = geojson(
        feature("Point", [37.62, 55.75], Фамилия="Ёлкин", Имя="Пётр"),
        feature("Point", [37.62, 55.75], Фамилия="Щукина"),
    )
    assert [name for name, *_where in homes_in(source)] == ["Ёлкин Пётр", "Щукина"]


def test_a_bow_tie_keeps_both_halves():
    assert homes_in(AWKWARD / "bowtie.geojson") == [("Корпус", 55.750103, 37.620293)]
    assert "repaired" in warnings_of(AWKWARD / "bowtie.geojson")


def test_a_projected_shapefile_in_a_folder():
    expected = [("Ёлкин", 55.75, 37.62), ("Щукина", 55.751, 37.621)]
    assert homes_in(AWKWARD / "shapefile-in-folder.zip") == expected


@pytest.mark.parametrize(
    ("geometry", "where"),
    [
        (pin("\n 37.62, 55.75, 0\n"), (55.75, 37.62)),
        (f"<MultiGeometry>{PATH}{pin()}</MultiGeometry>", (55.75, 37.62)),
        (f"<MultiGeometry>{pin()}{outline(square())}</MultiGeometry>", (55.7501, 37.6201)),
        (
            f"<MultiGeometry>{outline(square())}{outline(square(37.621))}</MultiGeometry>",
            (55.7501, 37.6206),
        ),
        (
            f"<gx:balloonVisibility>1</gx:balloonVisibility>{outline(square()[:-1])}",
            (55.7501, 37.6201),
        ),
    ],
)
def test_a_placemark_is_one_home(geometry, where):
    assert homes_in(text(kml(placemark("A", geometry)), "map.kml")) == [("A", *where)]


def test_lines_and_pictures_are_skipped_aloud():
    source = text(kml(placemark("A", pin()), placemark("Path", PATH), "<GroundOverlay/>"), "a.kml")
    assert len(homes_in(source)) == 1
    assert "1 picture was skipped" in warnings_of(source)
    assert "1 shape was skipped" in warnings_of(source)


def test_decimal_commas_in_kml_are_not_taken_for_a_position():
    assert "(A)" in refusal_of(text(kml(placemark("A", pin("37,62,55,75"))), "map.kml"))


@pytest.mark.parametrize(
    ("name", "encoding", "named"),
    [("Корпус 1", "windows-1251", None), ("Háj č. 1", "windows-1250", "cp1250")],
)
def test_a_declared_encoding(name, encoding, named):
    markup = f'<?xml version="1.0" encoding="{encoding}"?>' + kml(placemark(name, pin()))
    assert homes_in(Source("map.kml", markup.encode(encoding), named))[0][0] == name


def test_a_kmz_whose_files_link_to_each_other():
    def link(target):
        return f"<NetworkLink><Link><href>{target}</href></Link></NetworkLink>"

    members = {
        "files/b c.kml": kml(placemark("B", pin()), link("../doc.kml")),
        "doc.kml": kml(placemark("A", pin()), link("files/B%20c.kml")),
        "__MACOSX/._doc.kml": b"\x00\x05",
    }
    found = read_homes(archive(members, "map.kmz"))
    assert ([home.name for home in found.homes], found.warnings) == (["A", "B"], ())


def test_gpx_waypoints_are_homes_and_a_route_is_not():
    route = '<rte><rtept lat="55.7" lon="37.6"/><rtept lat="55.71" lon="37.6"/></rte>'
    waypoint = '<wpt lat="55.75" lon="37.62"><name>žščř</name></wpt>'
    assert homes_in(text(f"<gpx>{route}{waypoint}</gpx>", "a.gpx")) == [("žščř", 55.75, 37.62)]
    assert "no waypoints" in refusal_of(text(f"<gpx>{route}</gpx>", "a.gpx"))


def test_names_as_yandex_keeps_them():
    source = geojson(
        feature("Point", [37.62, 55.75], iconCaption="Колодец", description="глубокий"),
        feature("Polygon", [square()], description="<b>Корпус</b> 1<br/>два этажа"),
        feature("Point", [37.62, 55.75]),
    )
    assert [name for name, *_where in homes_in(source)] == ["Колодец", "Корпус 1", "Home 1"]


@pytest.mark.parametrize(
    "document",
    [
        json.dumps(feature("Point", [37.62, 55.75, 140], NAME="A")),
        json.dumps([feature("MultiPoint", [[37.62, 55.75]], Название="A")]),
        json.dumps([{"name": "A", "lat": "55,75", "lon": 37.62}]),
        "\x1e" + json.dumps(feature("Point", [37.62, 55.75], name="A")) + "\n",
    ],
)
def test_forms_of_geojson(document):
    assert homes_in(Source.pasted(document)) == [("A", 55.75, 37.62)]


def test_geojson_in_another_coordinate_system():
    crs = {"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::3857"}}
    source = geojson(feature("Point", [4187839.24, 7508807.85], name="A"), crs=crs)
    assert homes_in(source) == [("A", 55.75, 37.62)]


def test_a_feature_with_no_geometry_is_refused():
    blank = {"type": "Feature", "properties": {"name": "B"}, "geometry": None}
    assert "Shape 1 (B): It has no coordinates." in refusal_of(geojson(blank))


def osm():
    corners = square(side=0.001)[:4] + square(37.6204, 55.7504)[:4]
    nodes = [f'<node id="{n}" lon="{x}" lat="{y}"/>' for n, (x, y) in enumerate(corners, 1)]

    def way(number, stops, **tags):
        inside = [f'<nd ref="{stop}"/>' for stop in stops]
        inside += [f'<tag k="{k.replace("_", ":")}" v="{v}"/>' for k, v in tags.items()]
        return f'<way id="{number}">{"".join(inside)}</way>'

    members = [f'<member type="way" ref="{n}" role="outer"/>' for n in (1, 2)]
    ways = [
        way(1, "123"),
        way(2, "143", highway="path"),
        way(3, "56785", building="yes", addr_street="Lake Road", addr_housenumber="2"),
        way(4, "1291", building="yes"),
        way(5, "1231", natural="water"),
        f'<relation id="1">{"".join(members)}<member type="way" ref="3" role="inner"/>'
        '<tag k="building" v="school"/></relation>',
    ]
    return text(f"<osm>{''.join(nodes + ways)}</osm>", "map.osm")


def test_only_the_buildings_of_osm_are_homes():
    shed, school = read_homes(osm()).homes
    assert (shed.name, school.name) == ("Lake Road 2", "Home 1")
    assert len(school.shape.coordinates) == 2
    assert "1 building was skipped" in warnings_of(osm())


def test_osm_scenery_is_on_the_plan():
    camp, _warnings = read_camp(osm())
    assert [landmark.look for landmark in camp.of_kind("landmark")] == ["path", "water"]


def layer(crs, **columns):
    frame = geopandas.GeoDataFrame(columns, geometry=[shapely.Point(37.62, 55.75)], crs=4326)
    return frame.to_crs(crs)


@pytest.mark.slow
def test_every_layer_of_a_geopackage_in_its_own_system(tmp_path):
    layer(32637, name=["A"]).to_file(tmp_path / "a.gpkg", layer="first")
    layer(28407, name=["B"]).to_file(tmp_path / "a.gpkg", layer="second")
    assert homes_in(tmp_path / "a.gpkg") == [("A", 55.75, 37.62), ("B", 55.75, 37.62)]


def shapefile(folder, frame, encoding, **replaced):
    frame.to_file(folder / "a.shp", encoding=encoding)
    files = {path.suffix[1:]: path.read_bytes() for path in folder.iterdir()} | replaced
    return archive({f"Дома.{suffix.upper()}": data for suffix, data in files.items() if data})


@pytest.mark.parametrize(
    ("name", "encoding", "cpg"),
    [
        ("Hněvkův háj", "cp1250", b"1250"),
        ("Щукина", "cp1251", None),
        ("Щукина", "utf-8", None),
        ("Щукина", "cp866", b"OEM 866"),
    ],
)
def test_a_shapefiles_only_text_is_its_name(tmp_path, name, encoding, cpg):
    source = shapefile(tmp_path, layer(4326, field=[name], height=[3]), encoding, cpg=cpg)
    assert homes_in(source) == [(name, 55.75, 37.62)]


def test_metres_with_no_coordinate_system_are_refused(tmp_path):
    assert "no .prj" in refusal_of(shapefile(tmp_path, layer(32637), "utf-8", prj=None))


def test_a_plan_takes_kinds_in_russian_and_numbers_twins():
    camp, warnings = read_camp(
        geojson(
            feature("Polygon", [square(37.61, 55.74, 0.02)], name="Лагерь", Тип="Граница"),
            feature("Polygon", [square()], name="Untitled"),
            feature("Polygon", [square(37.621)], name="Untitled"),
        )
    )
    assert camp.has_boundary
    assert [building.name for building in camp.of_kind("building")] == ["Untitled", "Untitled (2)"]
    twins, unnamed = warnings
    assert "“Untitled (2)”" in twins
    assert unnamed.startswith("2 buildings have no real names.")


def test_a_misspelt_kind_is_refused():
    with pytest.raises(InputError, match=r"Shape 1 \(Fence\): Its kind must be one of"):
        read_camp(geojson(feature("Polygon", [square()], name="Fence", kind="boundry")))


def test_a_line_chosen_as_the_boundary_is_closed():
    source = text(kml(placemark("Fence", PATH), placemark("Pin", pin())), "map.kml")
    fence, _pin = sketch(read_contents(source).records, Report())
    camp = settle([replace(fence, kind="boundary")], Report())
    assert [(f.name, f.kind) for f in camp.features] == [("Fence", "boundary")]
