// Lets a tap on the map fill in a form's point, home or site, and shows a typed one on the map.
// In a building with rooms it asks which room, at the latest when the form is sent.

import { all, around, one } from "./dom.js";
import { dock } from "./forms.js";
import { floorOf, floorsOf } from "./map-rooms.js";
import { askRoom, centreOf } from "./pick-room.js";
import { metresFrom, spotFrom } from "./projection.js";

/** @typedef {HTMLFieldSetElement} Field */
/** @typedef {Whereabouts} Choice */

const box = one(document, "#map", HTMLElement);
const map = /** @type {CampMap} */ (campMap);
/**
 * The printed grid: a point, and where on the grid it lies.
 * @type {(L.LatLngLiteral & { east: number, north: number }) | null}
 */
const grid = JSON.parse(box.dataset.grid ?? "null");
const cross = L.marker([0, 0], {
  icon: L.divIcon({ html: "<span><i></i></span>", className: "sign is-pick", iconSize: [0, 0] }),
  interactive: false,
  keyboard: false,
  zIndexOffset: 1000,
});
/** Fields that were typed in since the room was last asked for. @type {WeakSet<Field>} */
const unasked = new WeakSet();
/** @type {Field | null} */
let touched = null;
let picking = false;
let asking = false;
let latestShown = 0;

/** The field that a tap fills: the one last touched, or else the first on show. */
function target() {
  const open = all(document, "[data-pick]", HTMLFieldSetElement).filter((it) => !it.closest("details:not([open])"));
  return open.find((field) => field === touched) ?? open[0];
}

/** @type {(field: Field, name: string) => HTMLInputElement | undefined} */
const part = (field, name) => all(field, `[name$=".${name}"]`, HTMLInputElement)[0];

/** @param {Field} field */
const inputsOf = (field) => [...all(field, "input", HTMLInputElement), ...all(field, "select", HTMLSelectElement)];

/** @type {(field: Field) => Choice | null} */
function read(field) {
  const building = field.querySelector("select")?.value;
  if (building) return { building, room: part(field, "room")?.value.trim() };
  const [lat, lng, east, north] = ["lat", "lon", "east_m", "north_m"].map((name) =>
    Number.parseFloat(part(field, name)?.value ?? ""),
  );
  if (Math.abs(lat) <= 90 && Math.abs(lng) <= 180) return { spot: L.latLng(lat, lng) };
  return grid && Math.hypot(east, north) < 1e5 ? { spot: spotFrom(grid, east - grid.east, north - grid.north) } : null;
}

/**
 * Fill the field in, and say what it now holds.
 * @type {(field: Field, choice: Choice) => string}
 */
function write(field, choice) {
  for (const input of inputsOf(field)) input.value = "";
  /** @type {(name: string, value: string) => string} */
  const put = (name, value) => Object.assign(part(field, name) ?? {}, { value }).value;
  /** @type {(words: string | undefined, values: Record<string, string | number>) => string} */
  const say = (words = "", values) => words.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
  if ("building" in choice) {
    const { building, room = "" } = choice;
    one(field, "select", HTMLSelectElement).value = building;
    if (put("room", room)) return say(field.dataset.inRoom, { building, room });
    const inCorridors = field.dataset.pick === "site" && map.rooms.areIn(building);
    return inCorridors ? say(field.dataset.inCorridors, { building }) : building;
  }
  const { spot } = choice;
  if (!grid) return `${put("lat", spot.lat.toFixed(7))}, ${put("lon", spot.wrap().lng.toFixed(7))}`;
  const from = metresFrom(grid, spot);
  const [east, north] = [from.east + grid.east, from.north + grid.north];
  put("east_m", east.toFixed(1));
  put("north_m", north.toFixed(1));
  return say(field.dataset.words, { east: Math.round(east), north: Math.round(north) });
}

/** @type {(field: Field, choice: Choice) => void} */
function choose(field, choice) {
  const words = write(field, choice);
  unasked.delete(field);
  field.dispatchEvent(new Event("input", { bubbles: true }));
  field.form?.querySelector("output")?.replaceChildren(words);
  if (field.form) dock(field.form);
}

/** @param {Choice | null} choice */
async function spotOf(choice) {
  if (!choice || "spot" in choice) return choice?.spot;
  const rooms = choice.room ? await map.rooms.of(choice.building) : [];
  const room = rooms.find(({ properties }) => properties.name === choice.room);
  return room ? centreOf(room) : map.centreOf(choice.building);
}

async function showChoice() {
  for (const field of all(document, "[data-pick]", HTMLFieldSetElement)) {
    const hasRooms = map.rooms.areIn(field.querySelector("select")?.value ?? "");
    for (const row of all(field, ".which-room", HTMLElement)) row.hidden = !hasRooms && !part(field, "room")?.value;
    for (const button of all(field, "[data-ask-room]", HTMLElement)) button.hidden = !hasRooms;
  }
  const field = target();
  // The Wand and the plan editor take taps too, and have no field.
  if (field || picking) box.classList.toggle("picking", Boolean(field));
  picking = Boolean(field);
  const turn = ++latestShown;
  const spot = await spotOf(field ? read(field) : null);
  if (turn !== latestShown) return;
  if (spot) cross.setLatLng(spot).addTo(map.leaflet);
  else cross.remove();
}

/**
 * Ask which room. If the rooms cannot be fetched, the plain field asks instead.
 * @type {(field: Field, building: string, spot?: L.LatLng) => Promise<void>}
 */
async function ask(field, building, spot) {
  if (asking) return;
  asking = true;
  box.ariaBusy = "true";
  const rooms = await map.rooms.of(building);
  box.ariaBusy = null;
  const template = one(field, "template", HTMLTemplateElement);
  const floor = rooms.length ? map.rooms.nearestOf(floorsOf(rooms)) : 0;
  const answer = rooms.length ? await askRoom(template, { building, rooms, floor, spot }) : "unasked";
  asking = false;
  if (answer === "unasked") {
    choose(field, { building });
    field.form?.querySelector(".problem")?.replaceChildren(field.dataset.typeRoom ?? "");
    part(field, "room")?.focus();
  } else if (answer === "building") choose(field, { building });
  else if (answer === "spot") spot && choose(field, { spot });
  else if (answer) {
    choose(field, { building, room: answer.properties.name });
    map.rooms.floor = floorOf(answer);
  }
}

/**
 * The building with rooms that the field is in, if it does not say which room.
 * @param {Field} field
 */
function lackingRoom(field) {
  const choice = field.dataset.pick === "point" ? null : read(field);
  if (!choice || ("building" in choice && choice.room)) return;
  const building = "spot" in choice ? map.buildingAt(choice.spot) : choice.building;
  return building && map.rooms.areIn(building)
    ? { building, spot: "spot" in choice ? choice.spot : undefined }
    : undefined;
}

document.addEventListener("map:tap", ({ detail: { latlng, building, named } }) => {
  const field = target();
  if (!field) return;
  const { pick } = field.dataset;
  // A claim is judged by the metre, so a label must not pull it aside.
  if (pick === "point") return choose(field, { spot: latlng });
  // A step outside a wall decides a killing, so only a home is drawn to a building nearby.
  const meant = named ?? (pick === "home" && building ? { building } : { spot: latlng });
  const inside = "spot" in meant ? map.buildingAt(meant.spot) : meant.room ? undefined : meant.building;
  if (inside && map.rooms.areIn(inside)) ask(field, inside, map.buildingAt(latlng) === inside ? latlng : undefined);
  else choose(field, meant);
});

document.addEventListener("click", ({ target: clicked }) => {
  const field = around(around(clicked, "[data-ask-room]", HTMLElement), "[data-pick]", HTMLFieldSetElement);
  if (field) ask(field, one(field, "select", HTMLSelectElement).value);
});

// A building, the grid and degrees are three ways to say one thing: the last one used counts.
document.addEventListener("input", ({ target: input }) => {
  const field = around(input, "[data-pick]", HTMLFieldSetElement);
  if (!field) return;
  const way = around(input, "[data-way]", HTMLElement);
  if (way) {
    const isStale = (/** @type {Element} */ other) =>
      input instanceof HTMLSelectElement ? other !== input : !way.contains(other);
    for (const other of inputsOf(field).filter(isStale)) other.value = "";
    unasked.add(field);
  }
  field.form?.querySelector("output")?.replaceChildren();
  touched = field;
  showChoice();
});

// Captured, so that it comes before `forms.js` sends the form.
document.addEventListener(
  "submit",
  (event) => {
    const form = around(event.target, "form", HTMLFormElement);
    const field = form && all(form, "[data-pick]", HTMLFieldSetElement).find((it) => unasked.has(it));
    const lacking = field && lackingRoom(field);
    if (!lacking) return;
    event.preventDefault();
    event.stopPropagation();
    ask(field, lacking.building, lacking.spot);
  },
  true,
);

document.addEventListener("focusin", ({ target: input }) => {
  const form = around(input, "form", HTMLFormElement);
  touched = (form && all(form, "[data-pick]", HTMLFieldSetElement)[0]) ?? touched;
});
document.addEventListener("toggle", showChoice, true);
document.addEventListener("page:refreshed", showChoice);
showChoice();
