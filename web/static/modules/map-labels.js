// Finds space for every label, the most wanted first. One that would touch another, or the edge of
// the map, is not shown. People who live too close together to be named are counted instead.

import { tallyOf } from "./map-signs.js";

/** @import { Sign } from "./map-signs.js" */
/** @typedef {{ x: number, y: number, w: number, h: number }} Box In pixels from the map's corner. */
/** @typedef {{ w: number, h: number }} Size */
/**
 * @typedef {object} Crowd
 * @property {Sign[]} people
 * @property {L.Point} at
 * @property {Box} ground
 * @property {Sign} [site] its building or room
 * @property {boolean} [merged] of several crowds, which lie too close to be told apart
 */
/** @typedef {{ box: Box, signs: Sign[] }} Target What a tap there is about. */
/**
 * @typedef {object} Scene
 * @property {L.Map} leaflet
 * @property {Sign[]} signs from the lowest layer up
 * @property {"far" | "near" | "close"} range
 * @property {Map<string, number>} floors the one on show, of each building whose rooms are drawn
 * @property {Box[]} furniture the controls that lie over the map
 */

const SYMBOL = 14;
const STAR = 26;
const STARS = ["place", "shifted_place", "guess", "best"];
/** Pins that may be many, and whose names give way to the buildings'. */
const MINOR = ["killing", "reported", "cache"];
const ROOM_NUMBER = 12;
const GAP = 2;
const HUDDLE = 12;
const MERGE_WITHIN = 20;
const MOST_NAMED = { far: 0, near: 5, close: 12 };

/** @type {(a: Box, b: Box) => boolean} */
const touch = (a, b) => a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;

/** @type {(outer: Box, inner: Box) => boolean} */
const holds = (a, b) => a.x <= b.x && a.y <= b.y && b.x + b.w <= a.x + a.w && b.y + b.h <= a.y + a.h;

/** @type {(at: { x: number, y: number }, size: Size) => Box} */
const centred = ({ x, y }, { w, h }) => ({ x: x - w / 2, y: y - h / 2, w, h });

/** @type {(box: Box, by: number) => Box} */
const grown = ({ x, y, w, h }, by) => ({ x: x - by, y: y - by, w: w + 2 * by, h: h + 2 * by });

/** @type {(a: Box, b: Box) => Box} */
function union(a, b) {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  return { x, y, w: Math.max(a.x + a.w, b.x + b.w) - x, h: Math.max(a.y + a.h, b.y + b.h) - y };
}

/** The places around a box. @type {(box: Box, size: Size, first: "beside" | "above") => Box[]} */
function around(box, { w, h }, first) {
  const [left, middle, right] = [box.x - w - GAP, box.x + (box.w - w) / 2, box.x + box.w + GAP];
  const [above, level, below] = [box.y - h - 1, box.y + (box.h - h) / 2, box.y + box.h + 1];
  const at = (/** @type {number} */ x, /** @type {number} */ y) => ({ x, y, w, h });
  const beside = [at(right, level), at(left, level)];
  const stacked = [middle, box.x, box.x + box.w - w].flatMap((x) => [at(x, above), at(x, below)]);
  const corners = [right, left].flatMap((x) => [at(x, above + GAP), at(x, below - GAP)]);
  return first === "beside" ? [...beside, ...stacked, ...corners] : [...stacked, ...beside];
}

/** One arrangement. It only measures until `apply`, so that the page is laid out once. */
class Layout {
  /** @type {Target[]} */
  targets = [];
  /** @type {Map<Sign, Box>} */
  #labels = new Map();
  /** Of the people who are shown, and where. @type {Map<Sign, Box>} */
  #symbols = new Map();
  /**
   * What a building's name keeps clear of: its count, or its column of names.
   * @type {Map<Sign, Box>}
   */
  #crowded = new Map();
  /** @type {Box[]} */
  #pins = [];

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    const { x, y } = scene.leaflet.getSize();
    this.frame = { x: 1, y: 1, w: x - 2, h: y - 2 };
    this.taken = new Set(scene.furniture);
    this.walls = this.ofKind("building").map((sign) => this.groundOf(sign));
    this.rooms = this.ofKind("room").map((sign) => this.groundOf(sign));
  }

  /** @param {string[]} kinds */
  ofKind(...kinds) {
    return this.scene.signs.filter(({ properties }) => kinds.includes(properties.kind));
  }

  /** @param {Sign} sign */
  pointOf(sign) {
    return this.scene.leaflet.latLngToContainerPoint(sign.marker.getLatLng());
  }

  /** The box of its area, or else of its symbol. @param {Sign} sign */
  groundOf(sign) {
    const symbol = STARS.includes(sign.properties.kind) ? { w: STAR, h: STAR - 2 * GAP } : { w: SYMBOL, h: SYMBOL };
    if (!sign.area || sign.isPin) return centred(this.pointOf(sign), symbol);
    const [bounds, { leaflet }] = [sign.area.getBounds(), this.scene];
    const [from, to] = [bounds.getNorthWest(), bounds.getSouthEast()].map((it) => leaflet.latLngToContainerPoint(it));
    return { x: from.x, y: from.y, w: to.x - from.x, h: to.y - from.y };
  }

  /** @param {Sign} sign */
  sizeOf({ label }) {
    const { width, height } = label.getBoundingClientRect();
    return { w: width, h: height };
  }

  /** @param {Box} box */
  isFree(box) {
    if (!box.w || !holds(this.frame, box)) return false;
    const padded = { ...box, x: box.x - 1, w: box.w + 2 };
    for (const other of this.taken) if (touch(padded, other)) return false;
    return true;
  }

  /**
   * Whether it covers no building but that at this point.
   * @type {(box: Box, own?: L.Point) => boolean}
   */
  sparesWalls(box, own) {
    return this.walls.every((wall) => !touch(box, wall) || (own && touch(wall, { ...own, w: 0, h: 0 })));
  }

  /**
   * Put the label in the first of these places that is free.
   * @param {Sign} sign
   * @param {Box[]} places
   * @param {Sign[]} about what a tap on it should tell of
   */
  put(sign, places, about = []) {
    const box = places.find((it) => this.isFree(it));
    if (!box) return;
    this.taken.add(box);
    this.#labels.set(sign, box);
    if (about.length) this.targets.push({ box, signs: about });
    return box;
  }

  /** @param {Sign} sign */
  putSymbol(sign) {
    const box = this.groundOf(sign);
    this.#symbols.set(sign, box);
    if (sign.isPin) {
      this.taken.add(box);
      this.#pins.push(box);
    }
    this.targets.push({ box, signs: [sign] });
  }

  /**
   * One that is `needed` may cover a building, if nothing else is free.
   * @type {(sign: Sign, needed: boolean) => void}
   */
  namePin(sign, needed) {
    const symbol = this.groundOf(sign);
    if (!touch(this.frame, symbol)) return;
    // A good claim lies under the Place's own symbol, and is named beside both.
    const heap = this.#pins.filter((other) => touch(symbol, other)).reduce(union, symbol);
    const places = [symbol, heap].flatMap((box) => around(box, this.sizeOf(sign), "beside"));
    // From afar a name would hide the whole of its own building too.
    const own = this.scene.range === "far" ? undefined : this.pointOf(sign);
    this.put(sign, [...places.filter((box) => this.sparesWalls(box, own)), ...(needed ? places : [])], [sign]);
  }

  /** @param {Sign} sign */
  numberGridLine(sign) {
    this.put(sign, [centred(this.pointOf(sign), this.sizeOf(sign))]);
  }

  /**
   * Under the top wall if people may be shown below it, or else in the middle.
   * @param {Sign} sign
   */
  numberRoom(sign) {
    const [room, middle] = [this.groundOf(sign), centred(this.pointOf(sign), this.sizeOf(sign))];
    const places = this.scene.range === "close" ? [{ ...middle, y: room.y + 1 }, middle] : [middle];
    const fitting = places.filter((box) => holds(room, box));
    this.put(sign, fitting, [sign]);
  }

  /**
   * On the area if it fits there; a building's or a point's may stand outside.
   * @param {Sign} sign
   */
  caption(sign) {
    const { kind, name = "" } = sign.properties;
    const [ground, size, at] = [this.groundOf(sign), this.sizeOf(sign), this.pointOf(sign)];
    const middle = centred(at, size);
    const inside = [0, -1, 1].map((row) => ({ ...middle, y: middle.y + row * (size.h + GAP) }));
    const isClear = (/** @type {Box} */ box) => this.sparesWalls(box, at);
    if (kind !== "building" && sign.area) return void this.put(sign, inside.filter(isClear));
    const fitting = this.scene.floors.has(name) ? [] : inside.filter((box) => holds(ground, box));
    const outside = around(union(ground, this.#crowded.get(sign) ?? ground), size, sign.area ? "above" : "beside");
    // Over a row of tents a name could be any tent's, so only those at its ends get one.
    const inARow = !isClear(grown(ground, HUDDLE));
    const plain = outside.filter((box) => isClear(inARow ? union(box, { ...at, w: 0, h: 0 }) : box));
    this.put(sign, [...fitting, ...plain], [sign]);
  }

  /** @type {(crowd: Crowd, tally: Sign) => void} */
  count({ people, at, ground, site, merged }, tally) {
    const size = this.sizeOf(tally);
    const middle = centred(at, size);
    const nudged = [0, 4, 7, -7].map((down) => ({ ...middle, y: middle.y + down }));
    const along = [1, -1].map((side) => ({ ...middle, x: middle.x + (side * (size.w + STAR + 2 * GAP)) / 2 }));
    const showsRooms = site?.properties.kind === "building" && this.scene.floors.has(site.properties.name ?? "");
    const on = merged || showsRooms ? [] : [...nudged, ...along.filter((box) => holds(ground, box))];
    const outside = around(ground, size, merged ? "above" : "beside");
    // A count next to two buildings could be read as either's.
    const plain = outside.filter((box) => merged || this.sparesWalls(grown(box, HUDDLE / 2), at));
    const near = [...on, ...plain, ...outside];
    const further = around(centred(at, { w: 2 * STAR, h: 2 * STAR }), size, "above");
    const box = this.put(tally, [...near.filter((it) => this.sparesWalls(it, at)), ...near, ...further], people);
    if (box && site) this.#crowded.set(site, box);
    if (site?.properties.kind === "room") this.targets.push({ box: ground, signs: people });
  }

  /**
   * Where a column of names may stand: in a room or outside its wall, but along no other room.
   * @type {(crowd: Crowd, size: Size) => Box[]}
   */
  columnPlaces({ at, ground, site }, size) {
    const middle = centred(at, size);
    const fromPoint = { ...middle, x: at.x - SYMBOL / 2 };
    if (site?.properties.kind !== "room") return [fromPoint, middle];
    const y = Math.max(middle.y, ground.y + ROOM_NUMBER);
    const within = [{ ...middle, y }].filter((box) => holds(ground, box));
    const others = this.rooms.filter((room) => !holds(ground, room));
    const sparesRooms = (/** @type {Box} */ box) => !others.some((room) => touch(grown(box, -1), room));
    const lefts = [ground.x + GAP, Math.min(ground.x, this.frame.w - size.w - GAP)];
    const outdoors = lefts.flatMap((x) =>
      [ground.y - size.h - GAP, ground.y + ground.h + GAP].map((y) => ({ ...size, x, y })),
    );
    const fromRoom = [{ ...size, x: ground.x + GAP, y }].filter((box) => box.y + box.h <= ground.y + ground.h + GAP);
    return [
      ...within,
      ...fromRoom.filter(sparesRooms),
      ...outdoors.filter((box) => this.sparesWalls(box) && sparesRooms(union(box, ground))),
    ];
  }

  /**
   * Put a column of names in the place of a count, if there is space.
   * @type {(crowd: Crowd, tally: Sign) => void}
   */
  name(crowd, tally) {
    const { people, at, ground, site } = crowd;
    const sizes = people.map((person) => this.sizeOf(person));
    const w = SYMBOL + GAP + Math.max(...sizes.map((it) => it.w));
    const places = this.columnPlaces(crowd, { w, h: sizes.reduce((sum, { h }) => sum + h, 0) });
    const counted = this.#labels.get(tally);
    if (counted) this.taken.delete(counted);
    const column = places.find((box) => this.isFree(box) && this.sparesWalls(box, at));
    // Names that stand outside a room leave its count in it.
    if (column && (touch(column, ground) || (counted && touch(column, counted)))) this.#labels.delete(tally);
    else if (counted) this.taken.add(counted);
    if (!column) return;
    this.taken.add(column);
    this.targets.push({ box: column, signs: people });
    if (site) this.#crowded.set(site, column);
    let { y } = column;
    people.forEach((person, row) => {
      this.#symbols.set(person, { x: column.x, y, w: SYMBOL, h: SYMBOL });
      this.#labels.set(person, { x: column.x + SYMBOL + GAP, y, ...sizes[row] });
      y += sizes[row].h;
    });
  }

  /** @param {Sign[]} signs */
  apply(signs) {
    for (const sign of signs) {
      const [at, label, symbol] = [this.pointOf(sign), this.#labels.get(sign), this.#symbols.get(sign)];
      const seat = sign.isPerson && symbol ? L.point(symbol.x + SYMBOL / 2, symbol.y + SYMBOL / 2) : at;
      sign.body.classList.toggle("counted", sign.isPerson && !symbol);
      sign.body.style.transform = `translate(${seat.x - at.x}px, ${seat.y - at.y}px)`;
      sign.label.classList.toggle("placed", Boolean(label));
      if (label) sign.label.style.transform = `translate(${label.x - seat.x}px, ${label.y - seat.y}px)`;
    }
  }
}

/**
 * People by building or, from close by, by room and spot. Those on other floors are left out.
 * @param {Layout} layout
 */
function gather(layout) {
  const { signs, range, floors } = layout.scene;
  const keyOf = (/** @type {(string | undefined)[]} */ ...names) => names.join("\n");
  const sites = new Map([
    ...layout.ofKind("building").map((it) => /** @type {const} */ ([keyOf(it.properties.name), it])),
    ...layout
      .ofKind("room")
      .map((it) => /** @type {const} */ ([keyOf(it.properties.building, it.properties.name), it])),
  ]);
  /** @type {Map<Sign | string, Crowd>} */
  const crowds = new Map();
  for (const person of signs.filter(({ isPerson }) => isPerson)) {
    const { building = "", room, floor } = person.properties;
    const at = layout.pointOf(person);
    const byRoom = range === "close" && room && floors.has(building);
    if (byRoom && floor !== floors.get(building)) continue;
    const found = sites.get(byRoom ? keyOf(building, room) : keyOf(building));
    const apart = range === "close" && !room && found && layout.pointOf(found).distanceTo(at) > GAP;
    const site = apart ? undefined : found;
    const crowd = crowds.get(site ?? String(at)) ?? { people: [], at, ground: layout.groundOf(site ?? person), site };
    if (crowd.people.push(person) > 1 && site) crowd.at = layout.pointOf(site);
    crowds.set(site ?? String(at), crowd);
  }
  return merge([...crowds.values()].filter(({ at }) => touch(layout.frame, centred(at, { w: STAR, h: STAR }))));
}

/** A row of tents, seen from afar, gets one count. @param {Crowd[]} crowds */
function merge(crowds) {
  /** @type {Crowd[]} */
  const kept = [];
  for (const crowd of crowds.sort((a, b) => a.at.x - b.at.x)) {
    const near = kept.find(({ at }) => at.distanceTo(crowd.at) < MERGE_WITHIN);
    if (!near) {
      kept.push(crowd);
      continue;
    }
    const people = [...near.people, ...crowd.people];
    const at = near.at.add(crowd.at.subtract(near.at).multiplyBy(crowd.people.length / people.length));
    Object.assign(near, { people, at, ground: union(near.ground, crowd.ground), site: undefined, merged: true });
  }
  return kept;
}

/**
 * Lay the scene out, and say what a tap on each label or symbol is about.
 * @param {Scene} scene
 * @param {L.LayerGroup} tallies is filled with the counts
 * @returns {Target[]}
 */
export function arrange(scene, tallies) {
  const { leaflet, signs, range } = scene;
  const layout = new Layout(scene);
  const gathered = gather(layout);
  const isAlone = (/** @type {Crowd} */ { people, site }) => people.length === 1 && site?.properties.kind !== "room";
  const alone = gathered.filter(isAlone).map(({ people }) => people[0]);
  const crowds = gathered
    .filter((crowd) => !isAlone(crowd))
    .map((crowd) => ({ crowd, tally: tallyOf(crowd.people, leaflet.containerPointToLatLng(crowd.at)) }));
  tallies.clearLayers();
  for (const { tally } of crowds) tallies.addLayer(tally.marker);

  const pins = signs.filter(({ isPin, isPerson }) => isPin && !isPerson).reverse();
  for (const sign of layout.ofKind("grid")) layout.numberGridLine(sign);
  for (const sign of [...layout.ofKind("construction", "trail"), ...alone, ...pins]) layout.putSymbol(sign);
  for (const sign of layout.ofKind("room")) layout.numberRoom(sign);
  for (const { crowd, tally } of crowds) layout.count(crowd, tally);
  const minor = layout.ofKind(...MINOR);
  for (const sign of pins) if (!minor.includes(sign)) layout.namePin(sign, true);
  // Where rooms are drawn, names may stand all around a building, so its own is placed first.
  const hasRooms = (/** @type {Sign} */ { properties }) => scene.floors.has(properties.name ?? "");
  for (const sign of layout.ofKind("building").filter(hasRooms)) layout.caption(sign);
  for (const { crowd, tally } of crowds) {
    const spread = crowd.site?.properties.kind === "building" && crowd.people.some((it) => it.properties.room);
    if (!crowd.merged && !spread && crowd.people.length <= MOST_NAMED[range]) layout.name(crowd, tally);
  }
  // From afar the buildings' names come before people's, unless the map has only its owner's home.
  const namesFirst = range !== "far" || gathered.length === 1;
  if (namesFirst) for (const sign of alone) layout.namePin(sign, true);
  for (const sign of layout.ofKind("building")) if (!hasRooms(sign)) layout.caption(sign);
  for (const sign of minor) layout.namePin(sign, false);
  for (const sign of layout.ofKind("forbidden", "landmark")) layout.caption(sign);
  if (!namesFirst) for (const sign of alone) layout.namePin(sign, false);
  layout.apply([...signs, ...crowds.map(({ tally }) => tally)]);
  return layout.targets;
}
