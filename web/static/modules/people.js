// The notebook's list. Everybody's row comes in a template, so that he is found with no connection,
// and only those whom the page opens on, or who are searched for, are drawn. A mark shows as made from
// the tap on, while it waits in the outbox and until the page has been redrawn with it.

import { all, around, one } from "./dom.js";
import { queue } from "./outbox.js";
import { patchElements } from "./patch.js";
import { showOnly, sift, siftWith } from "./sieve.js";
import { unshownEdits } from "./unshown-edits.js";

/**
 * What one mark may change for everybody, by the rows' indices.
 * @typedef {{opening: number[], chances: string[], telling: [number, string][]}} Figures
 */

const UNMARKED = "unmarked";
const list = one(document, "#people", HTMLElement);
const group = one(document, "#sieve [name=group]", HTMLSelectElement);
const building = one(document, "#sieve [name=building]", HTMLSelectElement);

/**
 * Each row that has been drawn, and the template's row that it was last made from, by name.
 * @type {Map<string, {row: HTMLElement, source: HTMLElement}>}
 */
const drawn = new Map();
/** The one person in the opening list whose marks are on show. */
let unfolded = "";

/** @returns {Figures} */
const figures = () => JSON.parse(one(document, "#figures", HTMLScriptElement).text);

const everybody = () =>
  all(document, "#rows template", HTMLTemplateElement).flatMap(({ content }) => all(content, "li", HTMLElement));

/** @param {HTMLElement} row */
const nameOf = (row) => row.dataset.person ?? "";

/**
 * Most rows are as they were, and writing even the same value makes the browser restyle one.
 * @type {(element: Element, name: string, value: string) => void}
 */
function set(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/** @type {(element: HTMLElement, text: string) => void} */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function rowsOfGroup() {
  const rows = everybody();
  if (group.value === "telling") return figures().telling.map(([index]) => rows[index]);
  return rows.filter(({ dataset }) => ["", "everybody", dataset.group].includes(group.value));
}

/** @type {(source: HTMLElement, id: string) => HTMLElement} */
function copyOf(source, id) {
  const row = Object.assign(document.importNode(source, true), { id });
  const address = new URL(list.dataset.personUrl ?? "", location.href);
  address.searchParams.set("name", nameOf(source));
  one(row, "a", HTMLElement).setAttribute("href", address.pathname + address.search);
  return row;
}

/**
 * A row that stays is patched and never replaced, or a tap on it could be lost.
 * @param {HTMLElement[]} sources
 */
function draw(sources) {
  /** @type {HTMLElement[]} */
  const changed = [];
  const rows = sources.map((source) => {
    const old = drawn.get(nameOf(source));
    const row = old?.row ?? copyOf(source, `row-${drawn.size}`);
    if (old && old.source !== source) changed.push(copyOf(source, row.id));
    drawn.set(nameOf(source), { row, source });
    return row;
  });
  const staying = new Set(rows);
  for (const row of all(list, "li", HTMLElement)) if (!staying.has(row)) row.remove();
  let cursor = list.firstElementChild;
  for (const row of rows) {
    if (row === cursor) cursor = cursor.nextElementSibling;
    else list.insertBefore(row, cursor);
  }
  if (changed.length) patchElements(changed);
  return rows;
}

/**
 * Give a row its buttons: none if an answer has settled it, else one that unfolds the rest.
 * @type {(row: HTMLElement, edits: Record<string, string>, isUnfolded: boolean) => void}
 */
function equip(row, edits, isUnfolded) {
  const { known, belief: stored = UNMARKED, wanted: isStoredWanted } = row.dataset;
  const [belief, wanted] = [edits.belief ?? stored, edits.wanted ?? String(isStoredWanted !== undefined)];
  set(row, "class", known ?? belief);
  const [holder, patterns] = [one(row, ".beliefs", HTMLElement), one(document, "#marks", HTMLTemplateElement)];
  const isFixed = "closed" in patterns.dataset || (known && !row.querySelector(".bad"));
  const look = isFixed ? "fixed" : isUnfolded ? "unfolded" : "folded";
  const name = one(row, "a", HTMLElement).textContent;
  const shown = String([name, known, belief, wanted, look]);
  if (holder.dataset.shown === shown) return;
  if (holder.dataset.look !== look) {
    holder.replaceChildren(...document.importNode(one(patterns.content, `.${look}`, HTMLElement), true).children);
  }
  Object.assign(holder.dataset, { shown, look, belief, about: nameOf(row) });
  const title = patterns.content.querySelector(`[value=${belief}]`)?.getAttribute("title") ?? patterns.dataset.unmarked;
  for (const moon of all(holder, "[data-current]", HTMLElement)) moon.className = `moon ${known ?? belief}`;
  for (const button of all(holder, "button", HTMLButtonElement)) {
    const isOn = button.value === "wanted" ? wanted === "true" : button.value === belief;
    button.setAttribute("aria-label", `${name}: ${button.title || title}`);
    if (button.value) button.setAttribute("aria-pressed", String(isOn));
  }
}

/** @type {(passing: HTMLElement[], isSifted: boolean) => void} */
function show(passing, isSifted) {
  const [{ opening, chances, telling }, sources, edits] = [figures(), everybody(), unshownEdits()];
  const [indices, gains] = [new Map(sources.map((it, index) => [nameOf(it), index])), new Map(telling)];
  const opensOn = (/** @type {HTMLElement} */ it, /** @type {number} */ index) =>
    opening.includes(index) || edits.has(nameOf(it)) || nameOf(it) === unfolded;
  for (const row of draw(isSifted ? passing : sources.filter(opensOn))) {
    const index = indices.get(nameOf(row)) ?? -1;
    equip(row, edits.get(nameOf(row)) ?? {}, isSifted || nameOf(row) === unfolded);
    write(one(row, "b", HTMLElement), chances[index]);
    write(one(row, "em", HTMLElement), (group.value === "telling" && gains.get(index)) || "");
  }
  const isOn = { opening: !isSifted, found: isSifted, nobody: isSifted && !passing.length };
  for (const [when, is] of Object.entries(isOn)) {
    for (const part of all(document, `[data-when=${when}]`, HTMLElement)) part.toggleAttribute("hidden", !is);
  }
  for (const fact of all(document, "#told [data-building]", HTMLElement)) {
    fact.toggleAttribute("hidden", isSifted && fact.dataset.building !== (building.value || null));
  }
}

/** @type {(row: HTMLElement, button: HTMLButtonElement) => void} */
function mark(row, button) {
  const [name, takesOff] = [nameOf(row), button.getAttribute("aria-pressed") === "true"];
  const { unmarked, unwanted } = one(document, "#marks", HTMLElement).dataset;
  const [change, undone] =
    button.value === "wanted"
      ? [{ wanted: !takesOff }, unwanted]
      : [{ belief: takesOff ? UNMARKED : button.value, belief_was: button.parentElement?.dataset.belief }, unmarked];
  // With `new_people`, a name that masters have just changed is refused, and not added as new.
  queue(
    { do: "note_person", name, ...change, new_people: [] },
    { title: `${name}: ${takesOff ? undone : button.title}` },
  );
}

list.addEventListener("click", ({ target }) => {
  const button = around(target, "button", HTMLButtonElement);
  const row = around(button, "li", HTMLElement);
  if (!button || !row) return;
  if (button.value) return mark(row, button);
  unfolded = nameOf(row);
  sift();
  all(row, "[aria-pressed=true], button:last-child", HTMLButtonElement)[0]?.focus({ preventScroll: true });
});

document.addEventListener("click", (event) => {
  const wanted = around(event.target, "[data-show]", HTMLElement)?.dataset.show;
  if (wanted === undefined) return;
  event.preventDefault();
  group.value = wanted;
  showOnly(wanted ? group : undefined);
});

// The question under the map stays in sight while the list scrolls, so going on with the list means no.
one(document, "#leaf", HTMLElement).addEventListener("click", () => {
  for (const form of all(document, "#verdict form[data-dirty]", HTMLFormElement)) {
    one(form, ".problem", HTMLElement).textContent = "";
  }
});

siftWith({ rows: rowsOfGroup, show });
document.addEventListener("outbox:changed", sift);
