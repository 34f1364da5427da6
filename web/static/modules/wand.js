// Aims the Wand: a tap on the map fills in the new True Numbers, and typed ones show on the map.

import { one } from "./dom.js";
import { dock } from "./forms.js";
import { metresFrom, spotFrom } from "./projection.js";

const FARTHEST_DRAWN_M = 10_000;

/**
 * Whether a spot is inside an odd number of the rings, which allows for holes.
 * @param {number[][][]} rings each closed
 * @param {number} x
 * @param {number} y
 */
function encloses(rings, x, y) {
  const crossings = rings.flatMap((ring) =>
    ring.slice(1).filter(([bx, by], n) => {
      const [ax, ay] = ring[n];
      return ay > y !== by > y && x < ax + ((bx - ax) * (y - ay)) / (by - ay);
    }),
  );
  return crossings.length % 2 === 1;
}

/** @type {(form: HTMLFormElement, map: CampMap) => void} */
function aim(form, { leaflet, layers }) {
  const [east, north] = ["east", "north"].map((name) => one(form, `[name=${name}]`, HTMLInputElement));
  const old = { east: Number(form.dataset.east), north: Number(form.dataset.north) };
  const place = /** @type {L.Marker} */ (layers.place.getLayers()[0]).getLatLng();
  const line = L.polyline([], { className: "aim-line", pane: "markerPane", dashArray: "2 7", interactive: false });
  const icon = L.divIcon({ html: "<span><i></i></span>", className: "sign is-pick", iconSize: [0, 0] });
  const cross = L.marker([0, 0], { icon, interactive: false, keyboard: false });

  /** @type {(eastM: number, northM: number) => "near" | "far" | "barred"} */
  function judge(eastM, northM) {
    if (Math.hypot(eastM, northM) > Number(form.dataset.reach)) return "far";
    const allowed = JSON.parse(form.dataset.allowed ?? "null");
    return allowed && !encloses(allowed, eastM, northM) ? "barred" : "near";
  }

  function showAim() {
    const [eastM, northM] = [east.valueAsNumber - old.east, north.valueAsNumber - old.north];
    const [metres, verdict] = [Math.hypot(eastM, northM), judge(eastM, northM)];
    const words = one(form, "#aim", HTMLOutputElement);
    // Rounded as the story rounds it, unless that would make a shift out of reach read as within it.
    const shown = verdict === "far" ? Math.ceil(metres) : Math.round(metres);
    const said = Number.isNaN(metres) ? "" : (words.dataset[verdict] ?? "").replace("{metres}", `${shown}`);
    words.textContent = said;
    words.className = verdict === "near" ? "good" : "bad";
    // An invalid form is not submitted, so the Wand's question is never asked in vain.
    east.setCustomValidity(verdict === "near" ? "" : said);
    one(form, ".problem", HTMLElement).textContent = "";
    for (const mark of [line, cross]) mark.remove();
    if (metres < FARTHEST_DRAWN_M) {
      const target = spotFrom(place, eastM, northM);
      line.setLatLngs([place, target]).addTo(leaflet);
      cross.setLatLng(target).addTo(leaflet);
    }
  }

  document.addEventListener("map:tap", ({ detail: { latlng } }) => {
    const shift = metresFrom(place, latlng);
    east.valueAsNumber = old.east + Math.round(shift.east);
    north.valueAsNumber = old.north + Math.round(shift.north);
    east.dispatchEvent(new Event("input", { bubbles: true }));
    dock(form);
  });
  form.addEventListener("input", showAim);

  const takeTaps = () => document.getElementById("map")?.classList.add("picking");
  document.addEventListener("page:refreshed", takeTaps);
  takeTaps();
  leaflet.fitBounds(place.toBounds(2.3 * Number(form.dataset.reach)), { animate: false });
}

if (campMap) aim(one(document, "#wand", HTMLFormElement), campMap);
