// Leads a phone to the goal of the way by GPS. It sends nothing, so the position stays on the
// phone and the page goes on working with no network.

import { watchCompass } from "./compass.js";
import { all, around, one } from "./dom.js";
import { metresFrom } from "./projection.js";

const THERE_M = 4;
/** A fix that may be farther out than this cannot say "you are there". */
const ROUGH_M = 25;
const WALKING_M_PER_S = 0.5;
const PATIENCE_MS = 30_000;
/** One who is farther away is not in the camp, and the map does not follow him. */
const FOLLOWED_M = 2000;
/** Not so close that the map asks the server for rooms, which would tell that he is near. */
const CLOSEST_M_PER_PIXEL = 0.3;
const EQUATOR_M_PER_PIXEL = 156_543;

/** Read anew each time: being admitted changes the goal of an open page. */
function readWay() {
  const { lat, lng, start } = one(document, "#goal", HTMLElement).dataset;
  const goal = L.latLng(Number(lat), Number(lng));
  const [startLat, startLng] = start ? start.split(",").map(Number) : [goal.lat, goal.lng];
  return { goal, start: L.latLng(startLat, startLng) };
}

/** @type {(map: L.Map, ...more: L.LatLng[]) => void} */
function frame(map, ...more) {
  const { goal, start } = readWay();
  const maxZoom = Math.log2((EQUATOR_M_PER_PIXEL * Math.cos((goal.lat * Math.PI) / 180)) / CLOSEST_M_PER_PIXEL);
  map.fitBounds(L.latLngBounds([goal, start, ...more]), { padding: [50, 50], maxZoom, animate: false });
}

class Pointer {
  /** @type {GeolocationCoordinates | undefined} */
  #fix;
  /** @type {number | undefined} */
  #compass;
  /** Why the latest fix, if any, is not to be trusted. */
  #trouble = "searching";
  /** Until he moves the map himself. */
  #following = true;
  #box;
  #map;
  #dot;
  #halo = L.circle([0, 0], { radius: 1, className: "ink is-you", pane: "markerPane", interactive: false });

  /**
   * @param {HTMLElement} box
   * @param {L.Map} map
   */
  constructor(box, map) {
    this.#box = box;
    this.#map = map;
    const html = one(box, "#you-are-here", HTMLTemplateElement).innerHTML;
    const icon = L.divIcon({ html, className: "sign is-you", iconSize: [0, 0] });
    this.#dot = L.marker([0, 0], { icon, interactive: false, keyboard: false });
    map.on("dragstart", () => {
      this.#following = false;
    });
  }

  start() {
    if (!isSecureContext) return this.#fail("insecure");
    if (!navigator.geolocation) return this.#fail("unavailable");
    navigator.geolocation.watchPosition(
      ({ coords }) => {
        [this.#fix, this.#trouble] = [coords, ""];
        this.#mark(coords);
        this.show();
      },
      ({ code, PERMISSION_DENIED }) => this.#fail(code === PERMISSION_DENIED ? "denied" : "unavailable"),
      { enableHighAccuracy: true, timeout: PATIENCE_MS },
    );
    const turn = (/** @type {number} */ degrees) => {
      this.#compass = degrees;
      this.show();
    };
    watchCompass(turn, one(this.#box, "#compass", HTMLButtonElement));
    this.show();
  }

  show() {
    const status = this.#fix ? this.#point(this.#fix) : "";
    const said = this.#trouble || status;
    if (said === this.#box.dataset.status) return;
    this.#box.dataset.status = said;
    for (const line of all(this.#box, "[data-when]", HTMLElement)) line.hidden = line.dataset.when !== said;
  }

  /** @param {string} trouble */
  #fail(trouble) {
    this.#trouble = trouble;
    this.show();
  }

  /** Put him on the map. @param {GeolocationCoordinates} fix */
  #mark({ latitude, longitude, accuracy }) {
    const here = L.latLng(latitude, longitude);
    this.#halo.setLatLng(here).setRadius(accuracy).addTo(this.#map);
    this.#dot.setLatLng(here).addTo(this.#map);
    const outOfSight = !this.#map.getBounds().pad(-0.05).contains(here);
    if (this.#following && outOfSight && here.distanceTo(readWay().goal) < FOLLOWED_M) frame(this.#map, here);
  }

  /** Turn the arrow, and return what is to be said under it. @param {GeolocationCoordinates} fix */
  #point({ latitude, longitude, accuracy, heading, speed }) {
    const [here, { goal }] = [L.latLng(latitude, longitude), readWay()];
    const { east, north } = metresFrom(here, goal);
    const bearing = ((Math.atan2(east, north) * 180) / Math.PI + 360) % 360;
    const overGround = here.distanceTo(goal);
    const metres = overGround < FOLLOWED_M ? Math.hypot(east, north) : overGround;
    const course = (speed ?? 0) > WALKING_M_PER_S && Number.isFinite(heading) ? heading : null;

    const reading = one(this.#box, ".reading", HTMLElement);
    reading.hidden = false;
    reading.style.setProperty("--turn", `${bearing - (this.#compass ?? course ?? 0)}deg`);
    this.#write("#distance", metres);
    this.#write("#accuracy", Math.max(1, accuracy));
    const words = one(this.#box, "#heading", HTMLElement);
    words.textContent = JSON.parse(words.dataset.words ?? "[]")[Math.round(bearing / 45) % 8];

    if (metres <= Math.max(THERE_M, accuracy)) return accuracy > ROUGH_M ? "rough" : "arrived";
    if (this.#compass !== undefined) return "by_compass";
    return course === null ? "north_up" : "by_course";
  }

  /** @type {(selector: string, metres: number) => void} */
  #write(selector, metres) {
    const line = one(this.#box, selector, HTMLElement);
    const figure = Math.round(metres).toLocaleString(document.documentElement.lang);
    line.textContent = (line.dataset.words ?? "").replace("{metres}", figure);
  }
}

/** A screen that has gone dark stops GPS. A phone that saves its battery may refuse. */
function keepAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

// Apple Maps opens no `geo:` link. It is changed at the tap, since a redraw would change it back.
document.addEventListener("click", ({ target }) => {
  const link = around(target, "[data-on-apple]", HTMLAnchorElement);
  if (link?.dataset.onApple && /iPhone|iPad|Macintosh/.test(navigator.userAgent)) link.href = link.dataset.onApple;
});

if (campMap) {
  const map = campMap.leaflet;
  const box = document.getElementById("pointer");
  const pointer = box && new Pointer(box, map);
  let { goal } = readWay();
  frame(map);
  pointer?.start();
  keepAwake();
  document.addEventListener("visibilitychange", keepAwake);
  document.addEventListener("page:refreshed", () => {
    if (!document.getElementById("goal") || goal.equals(readWay().goal)) return;
    goal = readWay().goal;
    frame(map);
    pointer?.show();
  });
}
