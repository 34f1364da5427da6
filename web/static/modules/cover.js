// Hide. A cookie holds it, so that the server sends every page covered and marks no letter read.

import { around, one } from "./dom.js";
import { refreshSoon } from "./live.js";
import { owner } from "./store.js";

const COOKIE = `covered-${owner}=1`;
const TWICE_MS = 600;
const YEAR_S = 365 * 86_400;
const root = document.documentElement;
const cover = one(document, "#cover", HTMLButtonElement);

let lastTouch = Number.NEGATIVE_INFINITY;

/** @param {boolean} covered */
function show(covered) {
  const wasCovered = root.hasAttribute("data-covered");
  root.toggleAttribute("data-covered", covered);
  cover.textContent = new Date().toTimeString().slice(0, 5);
  if (covered) cover.focus({ preventScroll: true });
  else if (wasCovered) refreshSoon();
}

/** @param {boolean} covered */
function choose(covered) {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store needs HTTPS and a new browser.
  document.cookie = `${COOKIE}; path=/; samesite=lax; max-age=${covered ? YEAR_S : 0}`;
  show(covered);
  if (!covered) one(document, "[data-cover]", HTMLElement).focus({ preventScroll: true });
}

const followCookie = () => show(document.cookie.split("; ").includes(COOKIE));

document.addEventListener("click", ({ target }) => around(target, "[data-cover]", HTMLElement) && choose(true));
// Twice, so that a stray touch does not uncover it. Escape does too.
cover.addEventListener("click", ({ timeStamp }) => {
  if (timeStamp - lastTouch < TWICE_MS) choose(false);
  lastTouch = timeStamp;
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && "covered" in root.dataset && choose(false));
document.addEventListener("visibilitychange", followCookie);
addEventListener("focus", followCookie);
followCookie();
