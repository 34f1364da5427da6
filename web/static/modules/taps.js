// Drops the second half of a double tap on a button that sends something, and a tap on a button that
// has only just moved under the thumb. Outside a form, `data-about` says what a button concerns.

import { around } from "./dom.js";

const DOUBLE_MS = 500;
const THUMB_PIXELS = 30;
const THUMB_STAYS_MS = 4000;

/**
 * The last tap, if it sent something: where it was, and what it meant.
 * @type {{x: number, y: number, scrollY: number, at: number, guardedUntil: number, about: string, choice: string} | null}
 */
let last = null;
/** @type {HTMLButtonElement | null} */
let pressed = null;

/** @param {EventTarget | null} target */
function meaningOf(target) {
  const button = around(target, "button", HTMLButtonElement);
  const about = around(button, "[data-about]", HTMLElement)?.dataset.about;
  if (button && about) return { about, choice: button.value };
  if (button?.type !== "submit" || !button.form) return null;
  const fields = [...new FormData(button.form)].filter(([name]) => name !== "csrf");
  return { about: JSON.stringify([button.form.getAttribute("action"), fields]), choice: button.value };
}

/**
 * The button that is sending a form. Safari before 15.4 does not tell.
 * @param {HTMLFormElement} form
 */
export const senderOf = (form) => (pressed?.form === form ? pressed : null);

/** @param {MouseEvent} event */
function isStray({ target, clientX, clientY }) {
  if (!last || performance.now() > last.guardedUntil || scrollY !== last.scrollY) return false;
  if (Math.hypot(clientX - last.x, clientY - last.y) > THUMB_PIXELS) return false;
  const meaning = meaningOf(target);
  // Another answer to the same question is a change of mind.
  if (meaning) return meaning.about !== last.about || meaning.choice === last.choice;
  return Boolean(around(target, "a", HTMLAnchorElement));
}

document.addEventListener(
  "click",
  (event) => {
    // A key's click has no place on the screen, and its `detail` is 0.
    if (event.detail && isStray(event)) {
      event.preventDefault();
      return event.stopImmediatePropagation();
    }
    pressed = around(event.target, "button", HTMLButtonElement);
    setTimeout(() => (pressed = null));
    const meaning = event.detail && meaningOf(event.target);
    const at = performance.now();
    last = meaning
      ? { ...meaning, x: event.clientX, y: event.clientY, scrollY, at, guardedUntil: at + DOUBLE_MS }
      : null;
  },
  true,
);

document.addEventListener("page:refreshed", () => {
  if (!last || performance.now() > last.at + THUMB_STAYS_MS) return;
  const meaning = meaningOf(document.elementFromPoint(last.x, last.y));
  // The browser may have scrolled to keep its place, which is no move of the person's.
  last.scrollY = scrollY;
  if (meaning && meaning.about !== last.about) last.guardedUntil = performance.now() + DOUBLE_MS;
});

for (const type of ["input", "keydown", "wheel", "touchmove"]) {
  document.addEventListener(type, () => (last = null), { capture: true, passive: true });
}
