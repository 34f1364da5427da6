// Filters a list of people by words, squad, building and room. The choices come from its rows.

import { all, one } from "./dom.js";

const sieve = one(document, "#sieve", HTMLElement);
const search = one(sieve, "input[type=search]", HTMLInputElement);
const [onlySuspects] = all(sieve, "#only-suspects", HTMLInputElement);
const filters = all(sieve, "select", HTMLSelectElement);
const building = one(sieve, "[name=building]", HTMLSelectElement);
const panel = one(sieve, "#filters", HTMLElement);
const opener = one(sieve, "[aria-controls=filters]", HTMLButtonElement);
const inOrder = new Intl.Collator(document.documentElement.lang, { numeric: true }).compare;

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

function sift() {
  const rows = all(document, "[data-person]", HTMLElement);
  for (const filter of filters) offer(filter, rows);
  const wanted = wordsOf(search.value);
  for (const row of rows) {
    const words = wordsOf(`${row.dataset.person} ${row.textContent}`).join("");
    const cleared = onlySuspects?.checked && row.matches(".unmarked, .ruled_out");
    const passes = filters.every(({ name, value }) => !value || row.dataset[name] === value);
    row.hidden = cleared || !passes || !wanted.every((word) => words.includes(word));
  }
  for (const group of all(document, "[data-people]", HTMLElement)) {
    group.hidden = !group.querySelector("[data-person]:not([hidden])");
  }
}

// A tap on a building shows who lives there, unless it is choosing somebody's home.
document.addEventListener("map:tap", (event) => {
  if (!(event instanceof CustomEvent) || document.querySelector(".map.picking")) return;
  building.value = event.detail.building ?? "";
  building.value ||= "";
  if (building.value) showFilters(true);
  sift();
});
// Closing the filters clears them, so that none hides people unseen.
opener.addEventListener("click", () => {
  showFilters(Boolean(panel.hidden));
  for (const filter of filters) filter.value = "";
  if (onlySuspects) onlySuspects.checked = false;
  sift();
});
sieve.addEventListener("input", sift);
document.addEventListener("page:refreshed", sift);
sift();
