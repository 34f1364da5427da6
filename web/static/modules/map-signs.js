// What stands on the map: a feature's symbol and name, a count of people, and the list that a tap
// opens. Names are only ever set as text.

/** The layers whose features are people at home, in the order that they are counted. */
const PEOPLE = ["home", "suspect", "likely", "doubtful", "dead"];
const MOST_IN_A_ROW = 4;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** @param {MapProperties} properties */
export const classesOf = ({ team, look }) => [...(team ? [`of-${team}`] : []), ...(look ? [`look-${look}`] : [])];

/** @param {MapProperties} person */
const markOf = (person) => [`is-${person.kind}`, ...classesOf(person)].join(" ");

/** A symbol at a point, and a label that `map-labels.js` finds space for. It takes no taps. */
export class Sign {
  /**
   * @param {L.Marker} marker with the classes of its layer
   * @param {MapProperties} properties
   * @param {L.Polyline} [area] what it names, unless that is a point
   */
  constructor(marker, properties, area) {
    this.marker = marker;
    this.properties = properties;
    this.area = area;
    this.label = element("b", "", properties.short_name ?? properties.name ?? "");
    this.body = element("span", "", element("i"), this.label);
    const ofLayer = marker.getIcon().options.className ?? "";
    this.isPin = ofLayer.includes("sign-pin");
    this.isPerson = PEOPLE.includes(properties.kind);
    const className = [ofLayer, ...classesOf(properties), area ? "" : "at-point"].join(" ");
    marker.setIcon(L.divIcon({ html: this.body, className, iconSize: [0, 0] }));
  }
}

/**
 * A sign that counts people by team or mark. A few are a row of their symbols.
 * @param {Sign[]} people
 * @param {L.LatLng} latlng
 */
export function tallyOf(people, latlng) {
  const rank = (/** @type {MapProperties} */ { kind, team }) => `${PEOPLE.indexOf(kind)} ${team === "closers"}`;
  const marks = people
    .map(({ properties }) => properties)
    .sort((a, b) => rank(a).localeCompare(rank(b)))
    .map((person) => (person.kind === "dead" ? "is-dead" : markOf(person)));
  const inARow = marks.length <= MOST_IN_A_ROW && marks[0] !== "is-home";
  const count = (/** @type {string} */ mark) => String(marks.filter((other) => other === mark).length);
  const parts = inARow
    ? marks.map((mark) => element("em", mark, element("i")))
    : [...new Set(marks)].map((mark) => element("em", mark, element("i"), count(mark)));
  const icon = L.divIcon({ className: `sign tally ${inARow ? "in-a-row" : ""}` });
  const sign = new Sign(L.marker(latlng, { icon, interactive: false, keyboard: false }), { kind: "tally" });
  sign.label.append(...parts);
  return sign;
}

/**
 * Full names and notes, by building, floor and room.
 * @param {Sign[]} signs
 * @param {string} floorTitle with `{floor}` in it
 */
export function rollOf(signs, floorTitle) {
  const order = new Intl.Collator(document.documentElement.lang, { numeric: true }).compare;
  const rows = signs
    .map(({ properties, isPerson }) => ({
      building: "",
      floor: -Infinity,
      room: "",
      name: "",
      ...properties,
      isPerson,
    }))
    .sort(
      (a, b) => order(a.building, b.building) || a.floor - b.floor || order(a.room, b.room) || order(a.name, b.name),
    );
  const roll = element("div", "roll-call");
  rows.forEach((row, index) => {
    const before = rows[index - 1]?.building === row.building ? rows[index - 1] : undefined;
    if (row.building && !before) roll.append(element("strong", "", row.building));
    if (row.room && row.floor !== before?.floor && Number.isFinite(row.floor)) {
      roll.append(element("small", "floor", floorTitle.replace("{floor}", String(row.floor))));
    }
    const room = row.room ? [element("span", "room", row.room === before?.room ? "" : row.room)] : [];
    const who = element("span", "", row.name, element("small", "", row.note ?? ""));
    roll.append(element("div", markOf(row), ...room, ...(row.isPerson ? [element("i")] : []), who));
  });
  return roll;
}
