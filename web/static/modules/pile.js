// Entering a pile of slips by keyboard. The form is free for the next slip as soon as one is sent.

import { all, one } from "./dom.js";
import { giveBack } from "./forms.js";
import { discard, refused } from "./outbox.js";

/** @typedef {import("./outbox.js").Item} Item */

const form = one(document, "#slip", HTMLFormElement);
const mend = one(form, "#mend", HTMLButtonElement);
const kind = one(form, "[name=kind]", HTMLSelectElement);
const [who, day] = ["who", "day"].map((name) => one(form, `[name=${name}]`, HTMLInputElement));

/**
 * The slips sent since the connection last failed. The master still has such a one in his hand.
 * @type {Set<string>}
 */
const inHand = new Set();

/** @param {Item} item */
const isSlip = (item) => item.url === form.getAttribute("action");

function showFields() {
  for (const label of all(form, "[data-ritual]", HTMLElement)) label.hidden = kind.value !== "perform_ritual";
  for (const label of all(form, "[data-sign]", HTMLElement)) label.hidden = kind.value !== "give_sign";
  one(form, "[data-no-sign]", HTMLElement).hidden = kind.value === "give_sign";
}

/** The date stays, as a pile is mostly of one day. */
function empty() {
  for (const answer of form.querySelectorAll("[data-answer]")) answer.remove();
  for (const field of form.querySelectorAll("input:not([type=hidden]), select")) {
    if (field !== day && "value" in field) field.value = "";
  }
  one(form, ".problem", HTMLElement).textContent = "";
  showFields();
  who.focus();
}

/** @param {Item} item */
function bringBack(item) {
  giveBack(form, item);
  // What has been answered of one question must still be there for the next.
  for (const [name, value] of item.form?.entries ?? []) {
    if (form.elements.namedItem(name) instanceof HTMLInputElement || !["sure", "new_people"].includes(name)) continue;
    form.appendChild(Object.assign(document.createElement("input"), { type: "hidden", name, value })).dataset.answer =
      "";
  }
  showFields();
  const [faulty] = all(form, `[name="${item.refusal?.field}"]`, HTMLElement);
  (all(form, ".answers button", HTMLElement)[0] ?? faulty ?? who).focus();
}

document.addEventListener("outbox:queued", ({ detail: { item } }) => {
  // Another tab's slip must not empty this one's form.
  queueMicrotask(() => {
    if (!isSlip(item) || !form.hasAttribute("aria-busy") || !document.hasFocus()) return;
    inHand.add(item.id);
    empty();
  });
});
document.addEventListener("outbox:delayed", () => inHand.clear());

document.addEventListener("outbox:done", ({ detail: { item, answer } }) => {
  if (!isSlip(item) || !answer.message) return;
  one(document, "#repeats", HTMLElement).prepend(
    Object.assign(document.createElement("li"), { textContent: answer.message }),
  );
});

// Once the next slip is begun, a refused one waits in the outbox.
document.addEventListener("outbox:refused", (event) => {
  const { item, answer } = event.detail;
  if (!inHand.has(item.id) || who.value) return;
  event.preventDefault();
  bringBack({ ...item, refusal: answer });
});

function offerMending() {
  mend.hidden = !refused().some(isSlip);
}

mend.addEventListener("click", () => {
  const item = refused().find(isSlip);
  if (!item || (who.value && !confirm(mend.dataset.replace))) return;
  empty();
  bringBack(item);
  discard(item);
});

form.addEventListener("keydown", (event) => {
  if (event.key === "Escape") empty();
  if (event.key !== "Enter" || !(event.target instanceof HTMLSelectElement)) return;
  event.preventDefault();
  one(form, ".row > button", HTMLButtonElement).click();
});
form.addEventListener("focusin", showFields);
kind.addEventListener("change", showFields);
document.addEventListener("outbox:changed", offerMending);
offerMending();
showFields();
