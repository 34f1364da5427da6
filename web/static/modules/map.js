// Takes over the map that Folium drew: puts the page's features on it, swaps them when the page
// changes, and reports taps.

import { all, one } from "./dom.js";
import { arrange } from "./map-labels.js";
import { floorOf, floorsOf, offerFloors, Rooms } from "./map-rooms.js";
import { classesOf, element, rollOf, Sign } from "./map-signs.js";
import { metresFrom, spotFrom } from "./projection.js";

/** @import { Target } from "./map-labels.js" */

const FAR_M_PER_PIXEL = 0.75;
const CLOSE_M_PER_PIXEL = 0.26;
const GLOBE_ZOOM = 2;
const FINGER_PIXELS = 8;
const SAME_SPOT_M = 0.5;

/** @implements {CampMap} */
class PageMap {
  /** The geometry that Folium drew, by feature id. @type {Map<unknown, GeoJSON.Geometry>} */
  #drawn = new Map();
  /**
   * Each layer's features as JSON, and its signs.
   * @type {Map<string, { text: string, signs: Sign[] }>}
   */
  #shown = new Map();
  /** @type {Target[]} */
  #targets = [];
  /** @type {number | undefined} */
  #meridian;
  #tallies = L.layerGroup();
  #box;
  #floors;
  fitted = false;
  rooms = new Rooms(() => this.#arrange());

  /**
   * @param {HTMLElement} box
   * @param {L.Map} leaflet
   * @param {Record<string, L.GeoJSON>} layers from the lowest up
   */
  constructor(box, leaflet, layers) {
    this.#box = box;
    this.#floors = one(box, ".floors", HTMLElement);
    this.leaflet = leaflet;
    this.layers = layers;
    for (const [kind, layer] of Object.entries(layers)) {
      this.#shown.set(kind, { text: "", signs: [] });
      layer.options.coordsToLatLng = (position) => this.#toLatLng(position);
      for (const { feature } of /** @type {L.Polyline[]} */ (layer.getLayers())) {
        if (feature) this.#drawn.set(feature.id, feature.geometry);
      }
    }
    this.#tallies.addTo(leaflet);
    leaflet.on("click", ({ latlng, containerPoint }) => this.#tap(latlng, containerPoint));
    leaflet.on("moveend overlayadd overlayremove", () => this.#arrange());
  }

  /** @param {MapCollection} collection */
  show = (collection) => {
    this.rooms.take(collection);
    for (const kind of this.#shown.keys()) {
      const features = collection.features.filter(({ properties }) => properties.kind === kind);
      if (kind !== "room") this.#fill(kind, features);
    }
    writeLegend(this.#box, Object.keys(this.layers), collection);
    if (!this.fitted) this.fit();
    this.#arrange();
  };

  /** Frame the camp; or the buildings whose rooms are previewed; or, with no plan, whatever there is. */
  fit = () => {
    const previewed = [...this.rooms.inSight(false).keys()].flatMap((name) => this.#building(name)?.area ?? []);
    const fenced = !previewed.length && this.layers.boundary.getLayers().length > 0;
    const filled = Object.values(this.layers).filter((layer) => layer.getLayers().length);
    const bounds = L.featureGroup(fenced ? [this.layers.boundary] : previewed.length ? previewed : filled).getBounds();
    if (!bounds.isValid()) return;
    const margin =
      fenced || previewed.length ? Math.min(previewed.length ? 60 : 20, this.leaflet.getSize().x / 50) : 60;
    this.leaflet.fitBounds(bounds, { padding: [margin, margin], maxZoom: 19, animate: false });
    this.fitted = true;
  };

  /** @param {L.LatLng} latlng */
  buildingAt(latlng) {
    const { lat, lng } = this.#toLatLng([latlng.lng, latlng.lat]);
    const crosses = (/** @type {L.LatLng} */ a, /** @type {L.LatLng} */ b) =>
      a.lat > lat !== b.lat > lat && lng < a.lng + ((b.lng - a.lng) * (lat - a.lat)) / (b.lat - a.lat);
    const encloses = (/** @type {L.Polyline} */ area) => {
      const edges = ringsOf(area.getLatLngs()).flatMap((ring) => ring.map((a, n) => [a, ring[(n + 1) % ring.length]]));
      return edges.filter(([a, b]) => crosses(a, b)).length % 2 === 1;
    };
    return this.#signsOf("building").find(({ area }) => area && encloses(area))?.properties.name;
  }

  /** @param {string} building */
  centreOf(building) {
    return this.#building(building)?.marker.getLatLng();
  }

  /** @param {string} kind */
  #signsOf(kind) {
    return this.#shown.get(kind)?.signs ?? [];
  }

  /** @param {string | undefined} name */
  #building(name) {
    return this.#signsOf("building").find(({ properties }) => properties.name === name);
  }

  #visibleSigns() {
    return [...this.#shown.values()]
      .flatMap(({ signs }) => signs)
      .filter(({ marker }) => this.leaflet.hasLayer(marker));
  }

  /** A camp across the date line must stay in one piece. @param {number[]} position */
  #toLatLng([lng, lat]) {
    this.#meridian ??= lng;
    return L.latLng(lat, lng + 360 * Math.round((this.#meridian - lng) / 360));
  }

  /** @type {(kind: string, features: MapFeature[]) => void} */
  #fill(kind, features) {
    const [layer, text] = [this.layers[kind], JSON.stringify(features)];
    if (text === this.#shown.get(kind)?.text) return;
    layer.clearLayers();
    for (const feature of features) {
      const whole = { ...feature, geometry: feature.geometry ?? this.#drawn.get(feature.id) };
      layer.addData(whole);
    }
    const parts = /** @type {(L.Marker | L.Polyline)[]} */ (layer.getLayers());
    this.#shown.set(kind, { text, signs: parts.flatMap((part) => this.#dress(layer, part)) });
  }

  /**
   * Paint a feature, and give it its sign if it has one.
   * @type {(layer: L.GeoJSON, part: L.Marker | L.Polyline) => Sign[]}
   */
  #dress(layer, part) {
    const feature = /** @type {GeoJSON.Feature<GeoJSON.Point, MapProperties>} */ (part.feature);
    const { properties } = feature;
    if (part instanceof L.Marker) return [new Sign(part, properties)];
    if (!(part instanceof L.Polyline)) return [];
    const classes = [...classesOf(properties), part instanceof L.Polygon ? "area" : "line"];
    part.options.className += ` ${classes.join(" ")}`;
    part.getElement()?.classList.add(...classes);
    const signAt = (/** @type {L.LatLng} */ latlng, /** @type {MapProperties} */ said) => {
      const marker = /** @type {L.Marker} */ (layer.options.pointToLayer?.(feature, latlng));
      return new Sign(marker.addTo(layer), said, part);
    };
    if (properties.kind === "shift") {
      const [from, to] = ringsOf(part.getLatLngs())[0];
      const { east, north } = metresFrom(from, to);
      signAt(to, { kind: "shift" }).body.style.setProperty("--heading", `${Math.atan2(east, north)}rad`);
    }
    const named = properties.name && properties.kind !== "boundary";
    return named && properties.centre ? [signAt(this.#toLatLng(properties.centre), properties)] : [];
  }

  #arrange() {
    const { leaflet, rooms } = this;
    const metres = metresPerPixel(leaflet);
    const range = metres > FAR_M_PER_PIXEL ? "far" : metres > CLOSE_M_PER_PIXEL ? "near" : "close";
    this.#box.classList.toggle("far", range === "far");
    this.#box.classList.toggle("close", range === "close");

    const inSight = [...rooms.inSight(range === "close")];
    const floors = new Map(inSight.map(([building, its]) => [building, rooms.nearestOf(floorsOf(its))]));
    const onShow = inSight.flatMap(([building, its]) => its.filter((room) => floorOf(room) === floors.get(building)));
    this.#fill("room", onShow);
    const inView = inSight.filter(([name]) => this.#building(name)?.area?.getBounds().intersects(leaflet.getBounds()));
    const offered = floorsOf(inView.flatMap(([, its]) => its));
    this.#floors.hidden = offered.length < 2;
    if (offered.length > 1) {
      offerFloors(this.#floors, offered, rooms.nearestOf(offered), (floor) => {
        rooms.floor = floor;
      });
    }

    const corner = leaflet.getContainer().getBoundingClientRect();
    const furniture = all(this.#box, ".floors, .north, .leaflet-control-zoom, .leaflet-control-scale", HTMLElement)
      .map((control) => control.getBoundingClientRect())
      .map(({ x, y, width, height }) => ({ x: x - corner.x, y: y - corner.y, w: width, h: height }));
    this.#targets = arrange({ leaflet, signs: this.#visibleSigns(), range, floors, furniture }, this.#tallies);
  }

  /**
   * From afar a tent is smaller than a fingertip, so a tap right beside it means it.
   * @param {L.Point} finger
   */
  #tinyBuildingNear(finger) {
    const pixel = (/** @type {L.LatLng} */ latlng) => this.leaflet.latLngToContainerPoint(latlng);
    const gap = (/** @type {Sign} */ { marker }) => pixel(marker.getLatLng()).distanceTo(finger);
    const isTiny = (/** @type {Sign} */ { area }) =>
      !area ||
      pixel(area.getBounds().getNorthWest()).distanceTo(pixel(area.getBounds().getSouthEast())) < 4 * FINGER_PIXELS;
    const near = this.#signsOf("building").filter((sign) => gap(sign) < FINGER_PIXELS && isTiny(sign));
    return near.sort((a, b) => gap(a) - gap(b))[0]?.properties.name;
  }

  /** @type {(latlng: L.LatLng, finger: L.Point) => void} */
  #tap(latlng, finger) {
    const labelled = this.#labelledAt(finger);
    const named = this.#whereaboutsOf(labelled);
    // A label may stand beside its building, or over another.
    const building =
      labelled.map(buildingOf).find(Boolean) ?? this.buildingAt(latlng) ?? this.#tinyBuildingNear(finger);
    // A page that lists the building's residents itself prevents the default.
    const isListed = !document.dispatchEvent(
      new CustomEvent("map:tap", { detail: { latlng, building, named }, cancelable: true }),
    );
    if (this.#box.classList.contains("picking")) return;
    const site = this.#building(building);
    const told = labelled.filter(({ properties }) => !["building", "room"].includes(properties.kind));
    this.#explain(latlng, isListed && site ? [site] : told, building);
  }

  /**
   * Where these signs are, if they agree: one count of people may stand for a whole row of tents.
   * @type {(signs: Sign[]) => Whereabouts | undefined}
   */
  #whereaboutsOf(signs) {
    if (!signs.length) return;
    const shared = (/** @type {typeof roomOf} */ of) => (new Set(signs.map(of)).size === 1 ? of(signs[0]) : undefined);
    const areAt = (/** @type {L.LatLng} */ at) =>
      signs.every((it) => at.distanceTo(it.marker.getLatLng()) < SAME_SPOT_M);
    const [building, room, spot] = [shared(buildingOf), shared(roomOf), signs[0].marker.getLatLng()];
    // A home may be one spot within a building.
    const isSpot = !room && areAt(spot) && !(building && areAt(this.centreOf(building) ?? spot));
    return isSpot ? { spot } : building ? { building, room } : undefined;
  }

  /** @param {L.Point} finger */
  #labelledAt(finger) {
    const hit = this.#targets.filter(
      ({ box: { x, y, w, h } }) =>
        Math.abs(x + w / 2 - finger.x) < w / 2 + 2 && Math.abs(y + h / 2 - finger.y) < h / 2 + 2,
    );
    return [...new Set(hit.flatMap(({ signs }) => signs))].filter(({ properties }) => properties.name);
  }

  /**
   * Say what these signs are about, or else who lives in the building.
   * @type {(latlng: L.LatLng, named: Sign[], building?: string) => void}
   */
  #explain(latlng, named, building) {
    const residents = this.#visibleSigns().filter(
      (it) => it.isPerson && building && it.properties.building === building,
    );
    const site = this.#building(building);
    const signs = [named, residents, site ? [site] : []].find(({ length }) => length);
    if (!signs) return;
    const { floorTitle = "", showRooms = "" } = this.#box.dataset;
    const content = element("div", "", rollOf(signs, floorTitle));
    const inside = this.#building(signs[0].properties.building ?? building);
    if (inside && this.rooms.areIn(inside.properties.name ?? "") && !this.#box.classList.contains("close")) {
      const button = Object.assign(element("button", "quiet small", showRooms), { type: "button" });
      button.addEventListener("click", () => this.#lookInside(inside));
      content.append(button);
    }
    const { x, y } = this.leaflet.getSize();
    content.style.setProperty("--most-height", `${Math.min(320, y - 120)}px`);
    L.popup({ maxWidth: Math.min(300, x - 90) })
      .setLatLng(latlng)
      .setContent(content)
      .openOn(this.leaflet);
  }

  /** @param {Sign} building */
  #lookInside({ marker, area }) {
    const { leaflet } = this;
    const metres = metresPerPixel(leaflet);
    const close = leaflet.getZoom() + Math.log2(metres / CLOSE_M_PER_PIXEL) + 0.05;
    const whole = area ? leaflet.getBoundsZoom(area.getBounds().pad(0.05)) : close;
    leaflet.closePopup().setView(marker.getLatLng(), Math.max(close, whole), { animate: false });
  }
}

/** @param {Sign} sign */
const buildingOf = ({ properties: it }) => (it.kind === "building" ? it.name : it.building);

/** @param {Sign} sign */
const roomOf = ({ properties: it }) => (it.kind === "room" ? it.name : it.room);

/** @param {L.Map} leaflet */
function metresPerPixel(leaflet) {
  return leaflet.distance(leaflet.containerPointToLatLng([0, 0]), leaflet.containerPointToLatLng([1, 0]));
}

/**
 * @param {L.LatLng[] | L.LatLng[][] | L.LatLng[][][]} nested
 * @returns {L.LatLng[][]}
 */
function ringsOf(nested) {
  if (!Array.isArray(nested[0])) return [/** @type {L.LatLng[]} */ (nested)];
  return /** @type {L.LatLng[][]} */ (nested).flatMap(ringsOf);
}

/**
 * The legend is Leaflet's layer control, which has an entry for each kind.
 * @param {HTMLElement} box
 * @param {string[]} kinds
 * @param {MapCollection} collection
 */
function writeLegend(box, kinds, { features, legend, teams }) {
  const list = one(box, ".leaflet-control-layers-overlays", HTMLElement);
  const look = features.find(({ properties }) => properties.kind === "forbidden")?.properties.look;
  all(list, "label", HTMLElement).forEach((label, index) => {
    const kind = kinds[index];
    label.hidden = !(kind in legend);
    label.className = kind === "forbidden" && look ? `is-${kind} look-${look}` : `is-${kind}`;
    one(label, "input + span", HTMLElement).replaceChildren(element("i"), legend[kind] ?? "");
  });
  for (const key of list.querySelectorAll(".key")) key.remove();
  for (const [team, title] of Object.entries(teams))
    list.append(element("span", `key of-${team}`, element("i"), title));
}

/** Leaflet's own words are English. @type {(box: HTMLElement, leaflet: L.Map) => void} */
function translateControls(box, leaflet) {
  leaflet.on("move", () => {
    const scale = one(box, ".leaflet-control-scale-line", HTMLElement);
    const text = scale.textContent ?? "";
    const format = { style: "unit", unit: text.endsWith("km") ? "kilometer" : "meter", useGrouping: false };
    const options = /** @type {Intl.NumberFormatOptions} */ (format);
    scale.textContent = Number.parseFloat(text).toLocaleString(document.documentElement.lang, options);
  });
  for (const [side, title] of Object.entries({ in: box.dataset.zoomIn, out: box.dataset.zoomOut })) {
    Object.assign(one(box, `.leaflet-control-zoom-${side}`, HTMLElement), { title, ariaLabel: title });
  }
}

/**
 * Folium's script ends by calling this.
 * @param {L.Map} leaflet
 * @param {L.Control.Layers} control
 * @param {Record<string, L.GeoJSON>} layers
 */
function adoptMap(leaflet, control, layers) {
  const box = one(document, "#map", HTMLElement);
  one(box, ".legend", HTMLElement).append(control.getContainer() ?? "");
  leaflet.zoomControl.setPosition("bottomright");
  translateControls(box, leaflet);
  const map = new PageMap(box, leaflet, layers);
  const showPagesMarks = () => {
    const marks = JSON.parse(one(document, "#map-marks", HTMLScriptElement).text);
    // A page of pieces keeps its first features apart, so that a refresh can leave them out.
    const apart = all(document, "script[data-marks]", HTMLScriptElement).flatMap((it) => JSON.parse(it.text));
    map.show({ ...marks, features: [...apart, ...marks.features] });
  };
  document.addEventListener("page:refreshed", showPagesMarks);
  globalThis.campMap = map;
  showPagesMarks();
  leaflet.eachLayer((layer) => layer instanceof L.ImageOverlay && box.classList.add("on-photo"));
  // With nothing to frame it shows a blank globe, where a tap could only mislead.
  box.classList.toggle("blank", !map.fitted && leaflet.getZoom() <= GLOBE_ZOOM);
  leaflet.once("move", () => box.classList.remove("blank"));
  document.dispatchEvent(new CustomEvent("map:ready"));
}

// For Folium's script and the classic ones.
Object.assign(globalThis, { adoptMap, campMap: null, metresFrom, spotFrom });
