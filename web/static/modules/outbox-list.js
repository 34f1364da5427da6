// Shows what is waiting to be sent, and what was refused with the text that it had.

import { all, around, one } from "./dom.js";
import { formOf, giveBack, resend } from "./forms.js";
import { go } from "./links.js";
import { discard, refused, waiting, waitsForMorning } from "./outbox.js";
import { toast } from "./toast.js";

/** @typedef {import("./outbox.js").Item} Item */

/** A command that is answered sooner than this is never listed. */
const SLOW_MS = 1200;
const box = one(document, "#outbox", HTMLDetailsElement);
const list = one(box, "ul", HTMLElement);
const blank = one(box, "template", HTMLTemplateElement).content;

let timer = 0;
let drawn = "";

/** @param {Item} item */
function rowOf(item) {
  const row = one(document.importNode(blank, true), "li", HTMLElement);
  row.dataset.item = row.dataset.about = item.id;
  one(row, "b", HTMLElement).textContent = item.title;
  one(row, ".typed", HTMLElement).textContent = item.text;
  one(row, ".bad", HTMLElement).textContent = item.refusal?.message ?? "";
  one(row, ".bad", HTMLElement).insertAdjacentHTML("beforeend", item.refusal?.follow_up ?? "");
  if (!waitsForMorning(item)) one(row, "[data-morning]", HTMLElement).remove();
  const hasForm = item.form?.id && item.text;
  one(row, hasForm ? "[value=again]" : "[value=edit]", HTMLElement).remove();
  // What it rested on has changed, so it could only be refused again.
  if (item.refusal?.code === "stale") row.querySelector("[value=again]")?.remove();
  if (!item.refusal) one(row, ".row", HTMLElement).remove();
  return row;
}

function draw() {
  const [failed, queued] = [refused(), waiting()];
  const untilSlowMs = queued.length && box.hidden ? Math.min(SLOW_MS, queued[0].at + SLOW_MS - Date.now()) : 0;
  clearTimeout(timer);
  if (untilSlowMs > 0 && !failed.length) timer = setTimeout(show, untilSlowMs);
  else show();
}

function show() {
  const groups = { refused: refused(), waiting: waiting() };
  const items = [...groups.refused, ...groups.waiting];
  const state = JSON.stringify(items.map(({ id, refusal }) => [id, !refusal]));
  // Redrawing would drop the selection of somebody who is copying his text.
  if (state === drawn) return;
  drawn = state;
  if (groups.refused.length > all(list, ".row", HTMLElement).length) box.open = true;
  if (!items.length) box.open = false;
  box.hidden = !items.length;
  box.classList.toggle("grim", groups.refused.length > 0);
  for (const [name, { length }] of Object.entries(groups)) {
    const count = one(box, `[data-${name}]`, HTMLElement);
    count.textContent = length ? (count.dataset[name] ?? "").replace("{count}", String(length)) : "";
  }
  list.replaceChildren(...items.map(rowOf));
}

/** @param {Item} item */
function edit(item) {
  const form = formOf(item);
  if (!form) return false;
  giveBack(form, item);
  discard(item);
  return true;
}

list.addEventListener("click", ({ target }) => {
  const id = around(target, "li", HTMLElement)?.dataset.item;
  const item = refused().find((it) => it.id === id);
  const button = around(target, "button", HTMLButtonElement);
  if (!item || !button) return;
  if (button.name) return resend(item, button);
  const choice = button.value;
  if (choice === "discard") discard(item);
  if (choice === "again") resend(item);
  if (choice !== "edit" || edit(item)) return;
  if (item.form?.page === location.pathname + location.search) toast(box.dataset.gone ?? "", true);
  else go(`${item.form?.page}#edit-${item.id}`);
});

document.addEventListener("outbox:changed", draw);
document.addEventListener("outbox:delayed", show);
document.addEventListener("DOMContentLoaded", () => {
  const asked = refused().find(({ id }) => location.hash === `#edit-${id}`);
  if (asked) edit(asked);
  draw();
});
