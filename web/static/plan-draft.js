// A plan while it is edited: GeoJSON features, which of them is in hand, and the way back.
// It is kept in the tab's storage after every change, since a phone drops a tab without asking.
"use strict";

/** A geometry's lists of positions. They are its own, so changing one changes the geometry. */
function ringsOf({ type, coordinates }) {
  if (type === "Point") return [[coordinates]];
  if (type === "LineString") return [coordinates];
  return type === "MultiPolygon" ? coordinates.flat() : coordinates;
}

const isArea = ({ geometry }) => geometry.type.endsWith("Polygon");

class Draft {
  static STORAGE_KEY = "plan";
  static UNDO_STEPS = 100;

  /** A shape that is being drawn is a LineString until it is finished. */
  now = { features: [], chosen: null, corner: null, drawing: false };
  #past = [];
  #lastTopic = null;

  constructor(features, version, changed) {
    const kept = JSON.parse(sessionStorage.getItem(Draft.STORAGE_KEY));
    this.saved = JSON.stringify(features);
    this.now = kept?.now ?? { ...this.now, features };
    /** That of the saved plan which the editing began from. */
    this.version = kept && this.unsaved ? kept.version : version;
    this.changed = changed;
  }

  get unsaved() {
    return JSON.stringify(this.now.features) !== this.saved;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get feature() {
    return this.now.features[this.now.chosen];
  }

  /** Every corner of the chosen shape. A closed ring's last position only repeats its first. */
  get corners() {
    if (!this.feature) return [];
    const closed = isArea(this.feature);
    const fewest = this.now.drawing ? 0 : closed ? 4 : 2;
    return ringsOf(this.feature.geometry).flatMap((ring) =>
      (closed ? ring.slice(0, -1) : ring).map((at, index) => ({ at, next: ring[index + 1], ring, index, closed, spare: ring.length > fewest })));
  }

  choose(chosen, corner = null) {
    Object.assign(this.now, { chosen, corner, placing: false });
    if (chosen !== this.now.features.length - 1) this.now.original = null;
    this.changed();
  }

  begin(kind, rectangle = false) {
    this.#edit((now) => {
      const feature = { type: "Feature", properties: { name: "", kind }, geometry: { type: "LineString", coordinates: [] } };
      Object.assign(now, { chosen: now.features.push(feature) - 1, corner: null, drawing: true, rectangle, original: null });
    });
  }

  /** The copy is in hand, and the next tap on the map may put it elsewhere. */
  duplicate() {
    this.#edit((now) => {
      const copy = copyOf(this.feature, now.features[now.original], now.features);
      Object.assign(now, { original: now.chosen, chosen: now.features.push(copy) - 1, corner: null, placing: true });
    });
  }

  place(position) {
    this.#edit((now) => {
      centreOn(this.feature, position);
      now.placing = false;
    });
  }

  /** Put the shape down. False if it has too few corners for its kind. */
  finish(closing = false) {
    if (this.now.drawing) {
      const { properties, geometry } = this.feature;
      const ring = geometry.coordinates;
      const open = properties.kind === "landmark" && !closing;
      if (ring.length < (open ? 1 : 3)) return false;
      this.#edit((now) => {
        if (!open) this.feature.geometry = { type: "Polygon", coordinates: [[...ring, [...ring[0]]]] };
        else if (ring.length === 1) this.feature.geometry = { type: "Point", coordinates: ring[0] };
        Object.assign(now, { drawing: false, corner: null });
      });
    } else this.choose(null);
    return true;
  }

  describe(property, value) {
    this.#edit(() => (this.feature.properties[property] = value), `${property} of ${this.now.chosen}`);
  }

  remove() {
    this.#edit((now) => {
      now.features.splice(now.chosen, 1);
      Object.assign(now, { chosen: null, corner: null, drawing: false, placing: false, original: null });
    });
  }

  /** Add a corner after this one, or at the end of the shape that is being drawn. */
  addCorner(position, after = null) {
    if (this.now.drawing && this.now.rectangle && this.corners.length === 2) return this.#closeRectangle(position);
    this.#edit((now) => {
      if (after === null) return this.feature.geometry.coordinates.push(position);
      const { ring, index } = this.corners[after];
      ring.splice(index + 1, 0, position);
      now.corner = after + 1;
    });
  }

  moveCorner(number, position) {
    this.#edit((now) => {
      now.corner = number;
      this.#reshape(number, ({ at }) => at.splice(0, 2, ...position));
    });
  }

  removeCorner(number) {
    this.#edit((now) => {
      now.corner = null;
      this.#reshape(number, ({ ring, index }) => ring.splice(index, 1));
    });
  }

  undo() {
    if (!this.canUndo) return;
    this.now = JSON.parse(this.#past.pop());
    this.#lastTopic = null;
    this.#keep();
  }

  forget() {
    sessionStorage.removeItem(Draft.STORAGE_KEY);
  }

  #closeRectangle(position) {
    const ring = rectangleOn([...this.feature.geometry.coordinates, position]);
    if (!ring) return;
    this.#edit((now) => {
      this.feature.geometry = { type: "Polygon", coordinates: [[...ring, [...ring[0]]]] };
      Object.assign(now, { drawing: false, corner: null });
    });
  }

  #reshape(number, change) {
    const corner = this.corners[number];
    change(corner);
    if (corner.closed) corner.ring.splice(-1, 1, [...corner.ring[0]]);
  }

  /** Edits in a row with one topic, such as the letters of a name, are undone together. */
  #edit(change, topic = null) {
    if (!topic || topic !== this.#lastTopic) {
      this.#past = [...this.#past.slice(1 - Draft.UNDO_STEPS), JSON.stringify(this.now)];
    }
    this.#lastTopic = topic;
    change(this.now);
    this.#keep();
  }

  #keep() {
    this.changed();
    if (this.unsaved) sessionStorage.setItem(Draft.STORAGE_KEY, JSON.stringify({ now: this.now, version: this.version }));
    else this.forget();
  }
}
