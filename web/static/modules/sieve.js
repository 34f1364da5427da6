// Filters a list of people by words, squad, building and room. The choices come from its rows.

import { all, around, one } from "./dom.js";
import { drop, keep, kept } from "./store.js";

const PLACE = `sieve:${location.pathname}:`;
const PLACE_KEPT_MS = 30 * 60_000;

const sieve = one(document, "#sieve", HTMLElement);
const search = one(sieve, "input[type=search]", HTMLInputElement);
const filters = all(sieve, "select", HTMLSelectElement);
/** The others are the page's own, which it applies before it gives the rows. */
const byRows = filters.filter((filter) => !("own" in filter.dataset));
const building = one(sieve, "[name=building]", HTMLSelectElement);
const panel = one(sieve, "#filters", HTMLElement);
const opener = one(sieve, "[aria-controls=filters]", HTMLButtonElement);
const inOrder = new Intl.Collator(document.documentElement.lang, { numeric: true }).compare;

/**
 * @typedef {object} List
 * @property {() => HTMLElement[]} rows
 * @property {(passing: HTMLElement[], isSifted: boolean) => void} show
 */

/** The lists that a search has opened, which close again with it. @type {Set<HTMLDetailsElement>} */
const unfolded = new Set();

/** @type {List} */
let list = {
  rows: () => all(document, "[data-person]", HTMLElement),
  show(passing, isSifted) {
    const shown = new Set(passing);
    for (const row of this.rows()) row.toggleAttribute("hidden", !shown.has(row));
    for (const group of all(document, "[data-people]", HTMLElement)) {
      group.hidden = isSifted && !group.querySelector("[data-person]:not([hidden])");
    }
    for (const fold of all(document, "details[data-people]", HTMLDetailsElement)) {
      if (isSifted && !fold.open) unfolded.add(Object.assign(fold, { open: true }));
      else if (!isSifted && unfolded.delete(fold)) fold.open = false;
    }
  },
};

/**
 * For a page that draws only the rows that are found.
 * @param {List} own
 */
export function siftWith(own) {
  list = own;
}

/** @param {string} text */
const wordsOf = (text) => text.toLowerCase().replaceAll("ё", "е").split(/\s+/);

/**
 * Offer the values that the rows have. Rooms are offered once a building is chosen.
 * @param {HTMLSelectElement} filter
 * @param {HTMLElement[]} rows
 */
function offer(filter, rows) {
  const among = filter.name === "room" ? rows.filter((row) => row.dataset.building === building.value) : rows;
  const values = [...new Set(among.map((row) => row.dataset[filter.name] ?? ""))].filter(Boolean).sort(inOrder);
  const [any, ...offered] = filter.options;
  if (String(values) !== String(offered.map(({ value }) => value))) {
    const chosen = filter.value;
    filter.replaceChildren(any, ...values.map((value) => new Option(value, value, false, value === chosen)));
  }
  filter.hidden = !values.length;
}

/** @param {boolean} open */
function showFilters(open) {
  panel.hidden = !open;
  opener.ariaExpanded = String(open);
}

export function sift() {
  const [rows, wanted] = [list.rows(), wordsOf(search.value)];
  for (const filter of byRows) offer(filter, rows);
  const passing = rows.filter(({ dataset, textContent }) => {
    const words = search.value ? wordsOf(`${dataset.person} ${dataset.also ?? ""} ${textContent}`).join("") : "";
    const fits = byRows.every(({ name, value }) => !value || dataset[name] === value);
    return fits && wanted.every((word) => words.includes(word));
  });
  list.show(passing, wanted.some(Boolean) || filters.some(({ value }) => value));
}

/** @param {HTMLSelectElement[]} these */
function clear(these) {
  for (const filter of these) filter.value = "";
}

/**
 * Sift by this filter alone, or by nothing, and show the list from its start.
 * @param {HTMLSelectElement} [only]
 */
export function showOnly(only) {
  clear(filters.filter((filter) => filter !== only));
  search.value = "";
  showFilters(Boolean(only));
  sift();
  sieve.scrollIntoView({ block: "start" });
}

/**
 * Remember the search, the filters and where this row is, for the way back from its person's page.
 * @param {HTMLElement} row
 */
function keepPlace(row) {
  keep(PLACE, {
    at: Date.now(),
    words: search.value,
    chosen: filters.map(({ value }) => value),
    person: row.dataset.person,
    top: row.getBoundingClientRect().top,
  });
}

function returnToPlace() {
  const [place] = kept(PLACE);
  drop(PLACE);
  if (!place || Date.now() - place.at > PLACE_KEPT_MS) return;
  search.value = place.words;
  // One by one, since the rooms on offer follow from the building.
  filters.forEach((filter, index) => {
    if (!place.chosen[index]) return;
    filter.value = place.chosen[index];
    filter.value ||= "";
    sift();
  });
  showFilters(filters.some(({ value }) => value));
  sift();
  const row = all(document, "[data-person]:not([hidden])", HTMLElement).find(
    (it) => it.dataset.person === place.person,
  );
  const align = () => row && scrollBy(0, row.getBoundingClientRect().top - place.top);
  align();
  // Rows get their true heights, and the map its legend, only once they have been drawn.
  requestAnimationFrame(() => requestAnimationFrame(align));
}

// A tap on a building shows who lives there, unless it is choosing somebody's home.
document.addEventListener("map:tap", (event) => {
  if (!(event instanceof CustomEvent) || document.querySelector(".map.picking")) return;
  building.value = event.detail.building ?? "";
  building.value ||= "";
  const listsResidents = building.value && document.querySelector("[data-residents]");
  if (listsResidents) {
    // The map then need not cover itself with a list of its own.
    event.preventDefault();
    return showOnly(building);
  }
  if (building.value) showFilters(true);
  sift();
});
// Closing the filters clears them, so that none hides people unseen.
opener.addEventListener("click", () => {
  showFilters(Boolean(panel.hidden));
  clear(filters);
  sift();
});
document.addEventListener("click", ({ target }) => {
  const row = around(around(target, "a", HTMLElement), "[data-person]", HTMLElement);
  if (row) keepPlace(row);
});
sieve.addEventListener("input", sift);
document.addEventListener("page:refreshed", sift);
// By then other scripts have finished the rows.
document.addEventListener("DOMContentLoaded", () => {
  sift();
  returnToPlace();
});
