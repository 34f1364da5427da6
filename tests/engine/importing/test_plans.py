"""Plans as map editors and exports really give them."""

import errno
import json
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest
import shapely

from engine.importing.answers import Answers
from engine.importing.subjects import draft_of
from engine.viewers import MASTER
from geo.base.errors import InputError
from geo.plane import Plane, Point
from geo.readers import Source, read_camp, read_homes
from geo.readers.plans import with_kinds
from geo.readers.suggestions import suggest
from geo.shapes import Area, Lines
from geo.writers import Item, write_kml
from tests.support.files import archive, feature, kml, outline, placemark, text
from tests.support.paths import ROOT
from tests.support.table import SET_UP, Table

PLANS = ROOT / "tests/samples/plans"
PLANE = Plane(Point(56.64, 38.21))
ROUND = [(0, 0), (200, 0), (200, 100), (0, 100), (0, 0)]


def loaded(source, boundary=None, reassign=list):
    """As the command line loads it or, given `suggest`, as the preview does."""
    if boundary:
        reassign = partial(with_kinds, {boundary: "boundary"})
    game = Table(lines=SET_UP[:1]).game
    return draft_of(Source.of(source), game, MASTER, answers=Answers(reassign=reassign))


def names(draft, kind):
    assert draft.report.problems == []
    return [it.name for it in draft.camp.of_kind(kind)]


def area_m2(draft):
    assert len(names(draft, "boundary")) == 1
    return draft.camp.ground.boundary.area


def said(draft):
    return "\n".join(draft.report.warnings)


def at(*metres):
    return PLANE.unproject(metres).tolist()


def path(name, *metres, **properties):
    return feature("LineString", at(*metres), name=name, **properties)


def plot(name, east, north=40, side=10, **properties):
    corners = shapely.box(east, north, east + side, north + side).exterior.coords
    return feature("Polygon", [at(*corners)], name=name, **properties)


def pin(name, east, north=45, **properties):
    return feature("Point", at((east, north))[0], name=name, **properties)


def as_file(document):
    return text(json.dumps(document), "plan.json")


def plan(*features, houses=True):
    more = [plot("Сосна", 20), plot("Ель", 40)] * houses
    return as_file({"type": "FeatureCollection", "features": [*features, *more]})


@pytest.mark.parametrize("way", ["by flags", "as suggested"])
@pytest.mark.parametrize(
    ("file", "boundary", "expected_m2"),
    [
        ("fence-drawn-in-three-lines.kml", "Забор", 163_969),
        ("qgis-boundary-multilinestring.geojson", "Забор", 218_622),
        ("osm-boundary-is-fence.osm", "Забор", 218_622),
        ("umap-full-backup.umap", None, 218_622),
        ("mymaps-wkt.csv", None, 218_622),
        ("overpass-turbo-export.geojson", "Лагерь", 218_622),
        ("osm-lake-cut-by-export.osm", "Лагерь", 218_622),
    ],
)
def test_each_sample_has_one_boundary_and_two_buildings(file, boundary, expected_m2, way):
    draft = (
        loaded(PLANS / file, boundary) if way == "by flags" else loaded(PLANS / file, None, suggest)
    )
    assert area_m2(draft) == pytest.approx(expected_m2, rel=1e-4)
    assert len(names(draft, "building")) == 2
    assert not draft.moment.state.listed


def test_overpass_exports_are_read_by_their_tags():
    turbo = loaded(PLANS / "overpass-turbo-export.geojson", "Лагерь")
    assert names(turbo, "building") == ["Корпус 1", "2"]
    assert [it.look for it in turbo.camp.of_kind("landmark")] == ["wood", "field"]
    assert len(read_homes(PLANS / "overpass-turbo-export.geojson").homes) == 2
    assert names(loaded(PLANS / "overpass-raw.json"), "building") == ["Корпус 1"]


def test_tags_count_in_any_format_and_with_no_id():
    wood = plot("", 100, natural="wood")
    nested = plot(None, 120, id="way/7", tags={"amenity": "parking", "name": "Стоянка"})
    home = plot("Дуб", 140, building="north")
    draft = loaded(plan(wood, nested, home))
    assert names(draft, "landmark") == ["", "Стоянка"]
    data = '<ExtendedData><Data name="leisure"><value>pitch</value></Data></ExtendedData>'
    pitch = placemark("Поле", data + outline(at(*ROUND)))
    assert names(loaded(text(kml(pitch), "export.kml")), "landmark") == ["Поле"]


def test_overpass_s_answer_is_read_in_each_of_its_forms():
    spots = [{"lon": lon, "lat": lat} for lon, lat in at(*ROUND)]
    nodes = [{"type": "node", "id": n, **spot} for n, spot in enumerate(spots[:4])]
    halves = [{"type": "way", "role": "outer", "geometry": it} for it in (spots[:3], spots[2:])]

    def house(name, **fields):
        return {"type": "way", "tags": {"building": "yes", "name": name}} | fields

    elements = [
        house("body", nodes=[0, 1, 2, 3, 0]),
        house("relation", type="relation", members=halves),
        house("center", center=spots[0]),
        house("clipped", geometry=[*spots[:2], None, *spots[3:]]),
    ]
    draft = loaded(as_file({"elements": elements + nodes, "remark": "Query timed out"}))
    assert names(draft, "building") == ["body", "relation", "center"]
    assert "clipped: 1 building was skipped" in said(draft)
    assert "Query timed out" in said(draft)
    with pytest.raises(InputError, match=r"Overpass.*out geom"):
        read_camp(as_file({"elements": elements[:1]}))


def test_a_collection_s_own_members_do_not_make_it_another_format():
    extras = {"layers": ["houses"], "elements": [], "features": [plot("Сосна", 20)]}
    assert names(loaded(as_file(extras)), "building") == ["Сосна"]


def test_whatever_is_dropped_is_said():
    assert "Тихое озеро: 1 shape was skipped" in said(loaded(PLANS / "osm-lake-cut-by-export.osm"))
    shop = '<node id="9" lat="56.64" lon="38.2"><tag k="name" v="Ларёк"/></node></osm>'
    osm = (PLANS / "osm-boundary-is-fence.osm").read_text("utf-8").replace("</osm>", shop)
    assert "Ларёк: 1 object was skipped" in said(loaded(archive({"a.osm": osm})))
    assert "Files not read: b.dxf." in said(loaded(archive({"a.osm": osm, "b.dxf": "0"})))
    assert "marks a home" in said(loaded(plan(pin("Owl", 5, kind="home"))))
    remote = {"features": [], "_umap_options": {"remoteData": {"url": "houses.json"}}}
    group = {"features": [], "layers": [{"features": [plot("Сосна", 20)]}]}
    draft = loaded(as_file({"type": "umap", "layers": [remote, group]}))
    assert names(draft, "building") == ["Сосна"]
    assert "“houses.json” was not followed" in said(draft)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_a_fence_is_joined_in_any_order_and_direction_and_however_its_ends_meet(seed):
    lots = Random(seed)

    def slipped(spot):
        return [metres + lots.uniform(-1, 1) * (seed % 3) for metres in spot]

    sides = [[*map(slipped, side)][:: lots.choice([1, -1])] for side in pairwise(ROUND)]
    lots.shuffle(sides)
    source = plan(*(path(f"Забор {n}", *side) for n, side in enumerate(sides)), pin("Забор", 0))
    for draft in loaded(source, "забор"), loaded(source, None, suggest):
        assert area_m2(draft) == pytest.approx(20_000, rel=0.04)
        assert isinstance(draft.camp.of_kind("boundary")[0].shape, Area)


def test_gaps_loose_ends_and_lines_that_enclose_nothing_are_said():
    gate = loaded(plan(path("Fence", (30, 0), *ROUND[1:])), "Fence")
    assert area_m2(gate) == pytest.approx(20_000, abs=1)
    assert "Fence: Gaps were closed with straight lines: 30 m." in said(gate)
    spur = loaded(plan(path("Fence", *ROUND), path("Fence", (200, 50), (240, 50))), "Fence")
    assert area_m2(spur) == pytest.approx(20_000, abs=1)
    assert "40 m of line lay outside" in said(spur)
    assert "encloses no ground" in loaded(plan(path("F", *ROUND[:2])), "F").report.problems[0]
    lots = Random(1)
    scrawl = path("F", *((lots.uniform(0, 99), lots.uniform(0, 99)) for _corner in range(400)))
    assert "too tangled" in loaded(plan(scrawl), "F").report.problems[0]


def test_kinds_are_suggested_by_names():
    source = plan(
        path("Граница", *ROUND),
        path("Тропа", (0, 0), (50, 50), (90, 0)),
        plot("оз. Светлое", 100),
        path("Пруд", (150, 10), (170, 10), (170, 30), (150, 30), (150, 11)),
        path("р. Нерль", (0, 90), (200, 95)),
        plot("Lake House", 60),
        pin("Корпус 3", 80),
        pin("5-й домик", 90),
        pin("Вход в корпус", 95),
        pin("Дом Сосна", 25),
        pin("Палатка врача", 130, kind="landmark"),
        plot("Озеро", 180, kind="building"),
    )
    draft = loaded(source, None, suggest)
    assert names(draft, "boundary") == ["Граница"]
    assert names(draft, "forbidden") == ["оз. Светлое", "Пруд"]
    assert names(draft, "building") == [
        "Lake House",
        "Корпус 3",
        "5-й домик",
        "Озеро",
        "Сосна",
        "Ель",
    ]
    assert "Perhaps" not in said(draft)
    unsorted = said(loaded(source))
    assert "“Boundary”: Граница." in unsorted
    assert "“Forbidden ground”: оз. Светлое, Пруд." in unsorted


def test_a_house_drawn_as_a_closed_line_is_suggested_as_a_building():
    walls = path("Корпус 7", (150, 10), (170, 10), (170, 30), (150, 30), (150, 10))
    source = plan(path("Забор", *ROUND), walls, path("Корпус 8", (90, 5), (120, 5)), houses=False)
    assert names(loaded(source, None, suggest), "building") == ["Корпус 7"]


def test_a_line_is_suggested_only_if_it_goes_round_the_buildings():
    assert names(loaded(plan(path("Track 001", *ROUND)), None, suggest), "boundary")
    for line in path("Track 001", *ROUND[:4]), path("Забор", (150, 0), (190, 0), (190, 30)):
        assert names(loaded(plan(line), None, suggest), "boundary") == []
    pins = plan(path("Забор", *ROUND), pin("Корпус 1", 20), houses=False)
    assert names(loaded(pins, None, suggest), "building") == ["Корпус 1"]


def test_a_table_of_wkt_is_a_plan_unless_it_lists_people():
    def table(*features):
        rows = (
            f'"{shapely.geometry.shape(it["geometry"]).wkt}",{it["properties"]["name"]},'
            for it in features
        )
        return text("\n".join(["WKT,название,описание", *rows]), "Слой без названия.csv")

    drawn = table(path("Забор", *ROUND), plot("Сосна", 20), pin("Флагшток", 60))
    assert names(loaded(drawn, None, suggest), "boundary") == ["Забор"]
    pins = table(pin("Корпус 1", 20), pin("Корпус 2", 40))
    assert names(loaded(pins, None, suggest), "building") == ["Корпус 1", "Корпус 2"]
    people = loaded(table(plot("Ёлкина Майя", 20), plot("Совина Анна", 20)))
    assert len(people.moment.state.listed) == 2


def test_a_track_s_segments_are_not_joined():
    def segment(*metres):
        fixes = (f'<trkpt lon="{lon}" lat="{lat}"/>' for lon, lat in at(*metres))
        return f"<trkseg>{''.join(fixes)}</trkseg>"

    walk = f"<trk><name>Walk</name>{segment(*ROUND[:3])}{segment(*ROUND[:1:-1])}</trk>"
    source = text(f"<gpx>{walk}<trk><name>Rest</name>{segment((0, 0))}</trk></gpx>", "a.gpx")
    camp, warnings = read_camp(source)
    assert isinstance(camp.features[0].shape, Lines)
    assert [len(it) for it in camp.features[0].shape.coordinates] == [3, 3]
    assert warnings == ("The track “Rest” has no length: skipped.",)


def test_exported_kml_rings_run_counter_clockwise_and_holes_the_other_way():
    rings = (at(*ROUND[::-1]), at((10, 10), (20, 10), (20, 20), (10, 10)))
    yard = Item("Yard", "building", Area(tuple(tuple(map(tuple, ring)) for ring in rings)))
    written = read_camp(Source("a.kml", write_kml([yard])))[0].features[0].shape.coordinates
    assert [shapely.LinearRing(ring).is_ccw for ring in written] == [True, False]


@pytest.mark.parametrize(
    ("start", "way_out"),
    [
        (b"\0\0\0\r\n\tOSMHeader\x18", r"PBF.*\.osm file"),
        (b"\0\0\0\x18ftypheic", "photo of the plan"),
    ],
)
def test_what_is_no_map_that_we_read_is_named_with_the_way_out(start, way_out):
    with pytest.raises(InputError, match=way_out):
        read_camp(Source("camp", start + bytes(99)))


def test_a_full_disk_is_not_taken_for_a_damaged_map(monkeypatch):
    def fill(*_arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill)
    with pytest.raises(InputError, match="disk is full"):
        read_camp(ROOT / "tests/samples/awkward/shapefile-in-folder.zip")


def test_a_position_that_is_half_a_letter_is_refused():
    with pytest.raises(InputError, match="two numbers"):
        read_camp(plan(feature("Point", ["\ud800", 1])))
