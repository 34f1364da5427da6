// Ready shapes for the plan editor: a rectangle from three taps, and a copy with the next number.

import { metresFrom, spotFrom } from "./projection.js";

const THINNEST_M = 0.5;
const GAP_M = 3;

/** @typedef {GeoJSON.Point | GeoJSON.LineString | GeoJSON.Polygon | GeoJSON.MultiPolygon} Shape */
/** @typedef {GeoJSON.Feature<Shape, {name: string}>} PlanFeature */

/** @param {GeoJSON.Position} position */
const spotAt = ([lng, lat]) => ({ lat, lng });

/**
 * To the centimetre.
 * @param {GeoJSON.Position} position
 * @param {{east: number, north: number}} by
 */
function shifted(position, { east, north }) {
  const { lng, lat } = spotFrom(spotAt(position), east, north).wrap();
  return [lng, lat].map((degrees) => +degrees.toFixed(7));
}

/**
 * The corners of the rectangle on a wall whose far side passes through a point. Null if it is flat.
 * @param {GeoJSON.Position[]} taps The wall's two ends, and that point.
 */
function rectangleOn([start, end, across]) {
  const [wall, far] = [end, across].map((it) => metresFrom(spotAt(start), spotAt(it)));
  const length = Math.hypot(wall.east, wall.north);
  const depth = (far.north * wall.east - far.east * wall.north) / length;
  if (length < THINNEST_M || Math.abs(depth) < THINNEST_M) return null;
  const side = { east: (-wall.north * depth) / length, north: (wall.east * depth) / length };
  return [start, end, shifted(end, side), shifted(start, side)];
}

/**
 * @param {PlanFeature} feature
 * @returns {GeoJSON.Position[]} Its own, so changing one changes the feature.
 */
function positionsOf({ geometry }) {
  if (geometry.type === "Point") return [geometry.coordinates];
  if (geometry.type === "LineString") return geometry.coordinates;
  return geometry.type === "Polygon" ? geometry.coordinates.flat() : geometry.coordinates.flat(2);
}

/**
 * The middle of a feature's box in metres from a point, and the box's width.
 * @param {PlanFeature} feature
 * @param {GeoJSON.Position} origin
 */
function boxOf(feature, origin) {
  const metres = positionsOf(feature).map((it) => metresFrom(spotAt(origin), spotAt(it)));
  const box = L.bounds(metres.map(({ east, north }) => L.point(east, north)));
  return { east: box.getCenter().x, north: box.getCenter().y, width: box.getSize().x };
}

/**
 * @param {PlanFeature} feature
 * @param {{east: number, north: number}} by
 */
function shift(feature, by) {
  for (const position of positionsOf(feature)) position.splice(0, 2, ...shifted(position, by));
}

/**
 * Move a feature so that its middle is at a position.
 * @param {PlanFeature} feature
 * @param {GeoJSON.Position} position
 */
function centreOn(feature, position) {
  const { east, north } = boxOf(feature, position);
  shift(feature, { east: -east, north: -north });
}

/**
 * The name with its last number raised until it is free. A name with none gets a 2.
 * @param {string} name
 * @param {string[]} taken
 */
function nextName(name, taken) {
  const [, head, digits, tail] = name.match(/^(.*?)(\d{1,9})(\D*)$/) ?? ["", `${name} `, "1", ""];
  for (let number = Number(digits) + 1; ; number++) {
    const next = head + String(number).padStart(digits.length, "0") + tail;
    if (!taken.includes(next)) return next;
  }
}

/**
 * A copy with the next number. It stands to the east or, if the feature is itself a copy, continues the row.
 * @param {PlanFeature} feature
 * @param {PlanFeature | undefined} original What the feature is a copy of.
 * @param {PlanFeature[]} plan
 * @returns {PlanFeature}
 */
function copyOf(feature, original, plan) {
  // With no id, or it would take the homes and rooms of the feature.
  const copy = JSON.parse(JSON.stringify({ ...feature, id: undefined }));
  const [corner] = positionsOf(feature);
  const here = boxOf(feature, corner);
  const last = original ? boxOf(original, corner) : { east: here.east - here.width - GAP_M, north: here.north };
  shift(copy, { east: here.east - last.east, north: here.north - last.north });
  const names = plan.map((it) => it.properties.name);
  copy.properties.name &&= nextName(feature.properties.name, names);
  return copy;
}

Object.assign(globalThis, { centreOn, copyOf, rectangleOn });
