// The hand at the table. It keeps the order in which a run's cards were picked, and names them on
// the button, so that a thumb can be sure before it tries.

import { all, around } from "./dom.js";
import "./forms.js";
import { toast } from "./toast.js";

/** @type {HTMLInputElement[]} */
let picked = [];
let byKeyboard = false;

const boxes = () => all(document, "#hand input", HTMLInputElement);

/** A card may have left the hand, or the browser may have brought a pick back after a reload. */
function run() {
  const checked = boxes().filter((box) => box.checked);
  picked = [...new Set([...picked.filter((box) => checked.includes(box)), ...checked])];
  return picked;
}

function draw() {
  const cards = run();
  for (const box of boxes().filter((it) => it.type === "checkbox")) {
    if (box.checked) box.parentElement?.setAttribute("data-order", String(cards.indexOf(box) + 1));
    else box.parentElement?.removeAttribute("data-order");
  }
  const [button] = all(document, "#try-card:enabled", HTMLButtonElement);
  if (!button) return;
  const names = cards.map((box) => box.nextElementSibling?.getAttribute("aria-label")).join(" ");
  button.textContent = (names ? button.dataset.try?.replace("{card}", names) : button.dataset.pickOne) ?? "";
}

document.addEventListener("change", ({ target }) => {
  const hand = around(target, "#hand", HTMLElement);
  if (!hand) return;
  // One card too many takes the place of the last.
  const cards = run();
  if (cards.length > Number(hand.dataset.longest)) cards[cards.length - 2].checked = false;
  draw();
});

document.addEventListener("formdata", ({ target, formData }) => {
  const [card, ...then] = around(target, "#try", HTMLFormElement) ? run() : [];
  if (!card) return;
  formData.set("card", card.value);
  for (const box of then) formData.append("then", box.value);
});

document.addEventListener("click", (event) => {
  if (around(event.target, "#try-card", HTMLElement) && !run().length) event.preventDefault();
});

// A refusal is about one turn, and would mislead on the next: it shows only for a moment.
document.addEventListener("outbox:refused", (event) => {
  if (event.detail.item.verb !== "play_card") return;
  event.preventDefault();
  toast(event.detail.answer?.message ?? "", true);
  for (const problem of all(document, "#try .problem", HTMLElement)) problem.replaceChildren();
});

// An accepted card leaves the hand, and would take a keyboard's focus with it.
document.addEventListener("keydown", ({ target }) => {
  byKeyboard = Boolean(around(target, "#play", HTMLElement));
});
document.addEventListener("pointerdown", () => {
  byKeyboard = false;
});
document.addEventListener("page:refreshed", () => {
  draw();
  if (byKeyboard && document.activeElement === document.body) boxes()[0]?.focus({ preventScroll: true });
});
draw();

// The Rite's outcome is told at the top, and a phone is scrolled down to the hand or the Wand.
const outcome = () => document.querySelector("#outcome h1")?.textContent;
let told = outcome();
const showOutcome = () => document.body.matches(".for-master") || scrollTo({ top: 0 });
document.addEventListener("page:refreshed", () => {
  if (outcome() && outcome() !== told) showOutcome();
  told = outcome();
});
// This page is loaded anew when the Wand comes or goes.
document.addEventListener("page:replaced", () => {
  history.scrollRestoration = "manual";
  showOutcome();
});
