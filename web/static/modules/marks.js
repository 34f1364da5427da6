// The notebook's marks. It gives each row its buttons, and shows a mark as made from the tap on,
// while the mark waits in the outbox and until the page has been redrawn with it.

import { all, around, one } from "./dom.js";
import { unshown } from "./live.js";
import { DRAWN_WITH, queue } from "./outbox.js";

const DOUBLE_TAP_MS = 600;
const UNMARKED = "unmarked";

/** @type {{button: HTMLButtonElement, at: number} | undefined} */
let lastTap;

/** The marks that the page does not show yet, by name. The last one counts. */
function unshownMarks() {
  const marks = unshown()
    .map(({ fields }) => fields)
    .filter(({ belief, [`${DRAWN_WITH}belief`]: drawn, only_new }) => belief && belief !== drawn && !only_new);
  return new Map(marks.map(({ name, belief }) => [String(name), String(belief)]));
}

/**
 * Most rows are as they were, and writing even the same value makes the browser restyle one.
 * @type {(element: Element, name: string, value: string) => void}
 */
function set(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/** @type {(row: HTMLElement, belief: string, pattern: HTMLElement) => void} */
function showMark(row, belief, pattern) {
  set(row, "class", row.dataset.known ?? belief);
  const holder = one(row, ".beliefs", HTMLElement);
  const [name, closed] = [one(row, "a", HTMLElement).textContent, "closed" in pattern.dataset];
  const shown = String([name, belief, closed]);
  if (holder.dataset.shown === shown) return;
  holder.dataset.shown = shown;
  if (!holder.firstChild) holder.append(...[...pattern.children].map((button) => button.cloneNode(true)));
  for (const button of all(holder, "button", HTMLButtonElement)) {
    button.setAttribute("aria-label", `${name}: ${button.title}`);
    button.setAttribute("aria-pressed", String(button.value === belief));
    button.disabled = closed;
  }
}

/** @type {(element: HTMLElement, text: string) => void} */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @type {(pattern: HTMLElement, marks: Map<string, string>) => void} */
function showList(pattern, marks) {
  const chances = JSON.parse(one(document, "#chances", HTMLScriptElement).text);
  const beliefs = all(document, "#people li", HTMLElement).map((row, index) => {
    const belief = marks.get(row.dataset.person ?? "") ?? row.dataset.belief ?? UNMARKED;
    showMark(row, belief, pattern);
    write(one(row, "b", HTMLElement), chances[index]);
    return belief;
  });
  for (const count of all(document, "[data-counts]", HTMLElement)) {
    write(count, String(beliefs.filter((belief) => belief === count.dataset.counts).length));
  }
}

function show() {
  const marks = unshownMarks();
  for (const pattern of all(document, "#marks", HTMLElement)) showList(pattern, marks);
  for (const card of all(document, "#watch li", HTMLElement)) {
    for (const button of all(card, "button", HTMLButtonElement)) {
      set(button, "aria-pressed", String(button.value === marks.get(card.dataset.person ?? "")));
    }
  }
}

/**
 * The second half of a double tap would take the mark off or, if a filter has just hidden the row,
 * mark the next person.
 * @param {HTMLButtonElement} button
 */
function isDoubleTap(button) {
  if (!lastTap || performance.now() - lastTap.at > DOUBLE_TAP_MS) return false;
  return button === lastTap.button || Boolean(lastTap.button.closest("[hidden]"));
}

document.addEventListener("click", ({ target }) => {
  const button = around(target, "#people button", HTMLButtonElement);
  const name = around(button, "li", HTMLElement)?.dataset.person;
  if (!button || !name || isDoubleTap(button)) return;
  lastTap = { button, at: performance.now() };
  const takesOff = button.getAttribute("aria-pressed") === "true";
  const title = takesOff ? one(document, "#marks", HTMLElement).dataset.unmarked : button.title;
  // With `new_people`, a name that masters have just changed is refused, and not added as new.
  const command = { do: "note_person", name, belief: takesOff ? UNMARKED : button.value, new_people: [] };
  queue(command, { title: `${name}: ${title}` });
});

document.addEventListener("outbox:changed", show);
// Captured, so that the list's filters see the marks.
addEventListener("page:refreshed", show, true);
show();
