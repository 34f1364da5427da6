"""The API's own description, and what its map adds for a player from his pair's notebook."""

import pytest
from openapi_spec_validator import OpenAPIV31SpecValidator

from tests.support.site import Site
from tests.support.table import MIDWEEK, Table


@pytest.mark.slow
def test_its_description_is_valid_openapi():
    document = Site(Table()).client("master").get("/api/v1/openapi.json").json
    assert list(OpenAPIV31SpecValidator(document).iter_errors()) == []


def test_only_the_calculator_gets_the_place_that_his_own_list_gives():
    site = Site(Table().at(MIDWEEK).do("Fox", "note_person", name="Bee", belief="sure"))

    def kinds(name):
        features = site.client(name).get("/api/v1/map.geojson").json["features"]
        return {feature["properties"]["kind"] for feature in features}

    assert {"suspect", "guess"} <= kinds("Fox")
    assert "guess" not in kinds("Owl")
    assert "place" not in kinds("Fox")
