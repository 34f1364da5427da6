// Keeps a page up to date. It holds one request for the viewer's view, which the server answers
// when that changes. Then it fetches the page again, once, and patches in what differs. In a
// duel the answer itself brings the board, if nothing else has changed. A page of pieces that lies
// idle, as most phones' do, saves that fetch: it holds the request for itself.

import { ask, backOff, isOffline, showOffline } from "./connection.js";
import { setClock } from "./countdown.js";
import { all, one } from "./dom.js";
import { sendingEnded, waiting } from "./outbox.js";
import { parse, patchElements } from "./patch.js";
import { erase } from "./store.js";

const HOLD_S = 25;
const GRACE_S = 5;
const { view: viewUrl = "", home = "/", owner, live } = document.body.dataset;
const main = one(document, "#main", HTMLElement);

/** The ETag of the view that the page shows. */
let shown = document.body.dataset.etag ?? "";
/** Whether it must be redrawn even if that view still stands. */
let isOwed = false;
let isStopped = false;
let address = "";
/** Whether a request has been held to its end since the page's last command, whose answer redraws it anyway. */
let isIdle = false;
let held = new AbortController();
/** @type {Promise<void>} */
let latest = Promise.resolve();
let isQueued = false;
/** @type {import("./outbox.js").Item[]} */
let doneSinceDrawn = [];

/** The commands that the page does not show yet, oldest first: done a moment ago, or still waiting. */
export const unshown = () => [...doneSinceDrawn, ...waiting()];

/** For a page that is about to go: nothing more is fetched for it. */
export function stop() {
  isStopped = true;
  held.abort();
}

/** @param {Document} root */
const scriptsOf = (root) => all(root, "script[src]", Element).map((it) => it.getAttribute("src"));

/**
 * Another viewer's page cannot be patched in, nor one that runs other scripts.
 * @param {Document} fresh
 */
function canPatchIn(fresh) {
  const [running, needed] = [scriptsOf(document), scriptsOf(fresh)];
  // A refresh of a page of pieces leaves scripts out, with its head and with each piece that stands.
  const dropsNone = needed.length === running.length || "refresh" in fresh.body.dataset;
  return fresh.body.dataset.owner === owner && dropsNone && needed.every((it) => running.includes(it));
}

/** The versions of the page's pieces. The server may leave such a piece out, and mark it `data-same`. */
const pieces = () =>
  all(document, "[data-version]", HTMLElement)
    .map((it) => it.dataset.version)
    .join(" ");

/**
 * Gives the ETag of the view that was drawn, or null if the page is being left.
 * @param {Response} [brought] The page, if the held request has brought it.
 */
async function fetchAndPatch(brought) {
  const asked = address;
  const reply = brought ?? (await ask(asked || location.href, { headers: pieces() ? { "X-Have": pieces() } : {} }));
  if (reply.status === 429 || reply.status >= 500) throw new Error(reply.statusText);
  const fresh = parse(await reply.text());
  if (isStopped) return null;
  if (asked) history.replaceState(null, "", fresh.body.dataset.address || asked);
  if (asked === address) address = "";
  if (!reply.ok || !canPatchIn(fresh)) {
    stop();
    if (fresh.body.dataset.owner === owner) document.dispatchEvent(new CustomEvent("page:replaced"));
    if (reply.ok) location.reload();
    else location.replace(home);
    return null;
  }
  patchElements(all(fresh, "#frame, #main", Element));
  return fresh.body.dataset.etag ?? "";
}

/** @param {Response} [brought] */
async function redraw(brought) {
  isQueued = isOwed = false;
  if (live === undefined || isStopped) return;
  const done = doneSinceDrawn.length;
  try {
    const drawn = await fetchAndPatch(brought);
    if (drawn === null) return;
    shown = drawn;
    doneSinceDrawn = doneSinceDrawn.slice(done);
  } catch (error) {
    isOwed = true;
    throw error;
  }
  document.dispatchEvent(new CustomEvent("page:refreshed"));
}

/**
 * Redraw the page. Calls that come while it is being redrawn share one more redraw.
 * @param {string} [query] The page's new query, for one whose address holds a question.
 */
export function refresh(query) {
  if (query !== undefined) address = `${location.pathname}?${query}`;
  const afresh = () => redraw();
  if (!isQueued) latest = latest.then(afresh, afresh);
  isQueued = true;
  return latest;
}

/** Redraw it as soon as the outbox rests and somebody is looking, trying until that works. */
export async function refreshSoon() {
  isOwed = true;
  await sendingEnded();
  if (!isOwed || document.hidden) return;
  await refresh().catch(() => {
    showOffline(true);
    held.abort();
  });
}

/** @param {string} etag */
async function askForNews(etag) {
  // After a break the first answer must come at once, to show that the server is back.
  const prefer = isOffline() ? "return=minimal" : `wait=${HOLD_S}, return=minimal`;
  const headers = new Headers({ "If-None-Match": `"${etag}"`, Prefer: prefer });
  const around = all(document, "[data-around]", HTMLElement)[0]?.dataset.around;
  if (around) headers.set("X-Around-Board", around);
  held = new AbortController();
  const reply = await ask(viewUrl, { headers }, (HOLD_S + GRACE_S) * 1000, held);
  // Read to its end, so that the connection can be used again.
  const body = await reply.text();
  return { reply, board: reply.headers.get("Content-Type")?.startsWith("text/html") ? body : "" };
}

/**
 * @param {string} html
 * @param {string} etag Of the view that it was drawn from.
 */
function showBoard(html, etag) {
  patchElements(all(parse(html), "#board", Element));
  shown = etag;
  document.dispatchEvent(new CustomEvent("page:refreshed"));
}

/** Hold a request for the page itself, and show it if it comes. Gives whether it did. */
async function waitForPage() {
  const [drawing, have] = [latest, pieces()];
  const headers = { "If-None-Match": `"${shown}"`, Prefer: `wait=${HOLD_S}`, "X-Have": have };
  held = new AbortController();
  const reply = await ask(location.href, { headers }, (HOLD_S + GRACE_S) * 1000, held);
  if (reply.status === 304) {
    setClock(reply);
    return false;
  }
  // Read now, so that no other redraw can come between the check and the patch.
  const page = new Response(await reply.text());
  await sendingEnded();
  // Whatever else has happened, the request for the view sorts out.
  isIdle &&= reply.ok && latest === drawing && have === pieces();
  if (isIdle) latest = redraw(page);
  await latest;
  return true;
}

/** Wait for news, and show it. Gives whether there was any. */
async function follow() {
  await sendingEnded();
  if (isOwed) await refresh();
  await latest;
  const asked = shown;
  if (isIdle && live !== undefined && pieces() && !isOffline())
    return (await waitForPage()) && (shown !== asked || !isIdle);
  const { reply, board } = await askForNews(asked);
  if (reply.status === 401) {
    stop();
    erase();
    location.replace("/");
    return false;
  }
  if (!reply.ok && reply.status !== 304) throw new Error(reply.statusText);
  setClock(reply);
  showOffline(false);
  if (!reply.ok) {
    isIdle = reply.headers.has("Preference-Applied");
    return false;
  }
  const etag = reply.headers.get("ETag")?.match(/"(.*)"/)?.[1] ?? shown;
  if (live === undefined) shown = etag;
  // The news may be this page's own command, whose answer redraws it.
  await sendingEnded();
  await latest;
  if (shown === asked && board && !isStopped) showBoard(board, etag);
  if (shown === asked && !document.hidden) await refresh();
  return shown !== asked;
}

const lookedAt = () => new Promise((resume) => document.addEventListener("visibilitychange", resume, { once: true }));

async function keepFollowing() {
  while (!isStopped) {
    while (document.hidden) await lookedAt();
    const began = performance.now();
    const hadNews = await follow().catch(() => {
      latest = latest.catch(() => {});
      if (!isStopped && !document.hidden) showOffline(true);
    });
    // A server that does not hold requests answers at once, and is then simply polled.
    if (!hadNews && !document.hidden) await backOff(began + Number(main.dataset.pollMs) - performance.now());
  }
}

document.addEventListener("outbox:done", ({ detail }) => {
  isIdle = false;
  doneSinceDrawn.push(detail.item);
  refreshSoon();
});
document.addEventListener("countdown:due", refreshSoon);
// A browser has few connections to a server, and a tab that nobody sees must not keep one.
document.addEventListener("visibilitychange", () => document.hidden && held.abort());
// The held request may have died with the network, and nothing would say so.
document.addEventListener("outbox:delayed", () => isOffline() && held.abort());
addEventListener("offline", () => held.abort());
document.addEventListener("DOMContentLoaded", keepFollowing);
