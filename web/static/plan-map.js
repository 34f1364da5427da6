// Shows a draft of the plan on the page's map, and turns taps and drags into edits of it.
"use strict";

/** Returns { show, frameChosen }. `finish` is called to close a shape. */
function editOnMap(draft, legend, finish) {
  const MOST_HANDLES = 200;
  const ROOM_FOR_A_DOT_PX = 56;
  const NEAR_PX = 14;
  const { leaflet } = campMap;
  const box = document.getElementById("map");
  const overlay = L.layerGroup().addTo(leaflet);
  leaflet.createPane("outline").style.zIndex = 590;
  leaflet.doubleClickZoom.disable();

  const toLatLng = ([lng, lat]) => L.latLng(lat, lng + 360 * Math.round((leaflet.getCenter().lng - lng) / 360));
  const toPixel = (position) => leaflet.latLngToContainerPoint(toLatLng(position));
  const boundsOf = ({ geometry }) => L.geoJSON(geometry, { coordsToLatLng: toLatLng }).getBounds();
  const isDrawn = (feature) => !(draft.now.drawing && feature === draft.feature);

  /** 0 unless the shape is under the finger. The smaller it is, the likelier it was meant. */
  function aim(feature, finger) {
    const rings = ringsOf(feature.geometry).map((ring) => ring.map(toPixel));
    const edges = rings.flatMap((ring) => ring.map((from, index) => [from, ring[index + 1] ?? from]));
    const crossed = edges.filter(([a, b]) => a.y > finger.y !== b.y > finger.y && finger.x < a.x + ((b.x - a.x) * (finger.y - a.y)) / (b.y - a.y));
    const inside = isArea(feature) && feature.properties.kind !== "boundary" && crossed.length % 2;
    if (!inside && !edges.some(([a, b]) => L.LineUtil.pointToSegmentDistance(finger, a, b) < NEAR_PX)) return 0;
    return 1 / (1 + L.bounds(edges.flat()).getSize().distanceTo([0, 0]));
  }

  function handle(latlng, className, onTap, onDrop, neighbours) {
    const marker = L.marker(latlng, { icon: L.divIcon({ className, iconSize: [32, 32] }), draggable: true, keyboard: false, zIndexOffset: 2000 });
    const band = L.polyline([], { className: "outline", pane: "outline", interactive: false }).addTo(overlay);
    marker.on("drag", () => band.setLatLngs(neighbours.filter(Boolean).map((other) => [toLatLng(other), marker.getLatLng()])));
    marker.on("click", onTap).on("dragend", () => onDrop(positionOf(marker.getLatLng()))).addTo(overlay);
  }

  function drawHandles() {
    overlay.clearLayers();
    const { corners, now } = draft;
    const lines = [...new Set(corners.map(({ ring }) => ring))].map((ring) => ring.map(toLatLng));
    L.polyline(lines, { className: "outline", pane: "outline", interactive: false }).addTo(overlay);
    const frame = leaflet.getBounds().pad(0.1);
    const crowded = corners.filter(({ at }) => frame.contains(toLatLng(at))).length > MOST_HANDLES;
    document.getElementById("crowded").hidden = !crowded;
    if (crowded || now.placing) return;
    corners.forEach(({ at, next, ring, index, closed }, number) => {
      const middle = next && L.latLngBounds([at, next].map(toLatLng)).getCenter();
      if (middle && !now.drawing && frame.contains(middle) && toPixel(at).distanceTo(toPixel(next)) > ROOM_FOR_A_DOT_PX) {
        const add = (position) => draft.addCorner(position, number);
        handle(middle, "handle between", () => add(positionOf(middle)), add, [at, next]);
      }
      if (!frame.contains(toLatLng(at))) return;
      const closes = now.drawing && number === 0 && corners.length > 2;
      const previous = index ? ring[index - 1] : closed && ring[ring.length - 2];
      const tap = () => (closes ? finish(true) : draft.choose(now.chosen, number));
      handle(toLatLng(at), `handle ${number === now.corner ? "chosen" : ""}`, tap, (to) => draft.moveCorner(number, to), [previous, next]);
    });
  }

  document.addEventListener("map:tap", ({ detail: { latlng } }) => {
    if (draft.now.drawing) return draft.addCorner(positionOf(latlng));
    if (draft.now.placing) return draft.place(positionOf(latlng));
    const aims = draft.now.features.map((feature) => aim(feature, leaflet.latLngToContainerPoint(latlng)));
    const best = Math.max(0, ...aims);
    draft.choose(best ? aims.indexOf(best) : null);
  });
  leaflet.on("moveend", drawHandles);

  function show() {
    const features = draft.now.features.filter(isDrawn).map((feature) => {
      const centre = isArea(feature) ? positionOf(boundsOf(feature).getCenter()) : undefined;
      return { ...feature, properties: { ...feature.properties, centre } };
    });
    box.classList.add("picking");
    const view = [leaflet.getCenter(), leaflet.getZoom()];
    campMap.show({ features, legend, teams: {} });
    // A map frames the first shape that it is ever given, but not from under the hand that drew it.
    if (draft.canUndo && !leaflet.getCenter().equals(view[0])) leaflet.setView(...view, { animate: false });
    drawHandles();
  }

  function frameChosen() {
    leaflet.fitBounds(boundsOf(draft.feature), { padding: [40, 40], maxZoom: 19.5, animate: false });
    box.scrollIntoView({ block: "nearest" });
  }

  return { show, frameChosen };
}

/** A GeoJSON position, to the centimetre. */
function positionOf(latlng) {
  const { lng, lat } = latlng.wrap();
  return [lng, lat].map((degrees) => +degrees.toFixed(7));
}
