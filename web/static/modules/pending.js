// Redraws a page once the work that it waits for, such as the odds, is done. `data-pending` may
// give an address that answers `{"pending": …}`; without one, the page itself is fetched again.

import { all } from "./dom.js";

const ASK_AGAIN_MS = 500;

let timer = 0;

const waiting = () => all(document, "[data-pending]", HTMLElement)[0];

/** @param {string} url */
async function isPending(url) {
  const reply = await page.ask(url, { headers: { Accept: "application/json" } });
  return reply.ok && (await reply.json()).pending;
}

async function check() {
  const url = waiting()?.dataset.pending;
  if (url && (await isPending(url))) return;
  if (waiting()) await page.refresh();
}

function wait() {
  clearTimeout(timer);
  if (waiting()) timer = setTimeout(() => check().then(wait, wait), ASK_AGAIN_MS);
}

document.addEventListener("page:refreshed", wait);
wait();
