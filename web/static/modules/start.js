// The start page: it asks before a risky button, takes a double click as one, and keeps itself true.

import { one } from "./dom.js";

const EVERY_MS = 2000;
const { home = "", news = "", seen = "" } = document.body.dataset;
const gone = one(document, "#gone", HTMLElement);

let isInUse = false;

document.addEventListener("input", () => (isInUse = true));
document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.hasAttribute("aria-busy") || (form.dataset.ask && !confirm(form.dataset.ask))) {
    event.preventDefault();
    return;
  }
  form.setAttribute("aria-busy", "true");
  if (form.target) setTimeout(() => form.removeAttribute("aria-busy"), EVERY_MS);
  isInUse = !form.target;
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

async function look() {
  const reply = await fetch(news).catch(() => null);
  gone.hidden = Boolean(reply?.ok);
  // Nothing that is being typed or read is swept away.
  const isRead = document.querySelector("details[open], div.problem");
  if (reply?.ok && seen && seen !== (await reply.text()) && !isInUse && !isRead) location.replace(home);
}

setInterval(look, EVERY_MS);
addEventListener("focus", look);
