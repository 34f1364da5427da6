// Changes a page in place to match a fresh one, sparing maps and whatever is being typed.

/** Attributes that the browser or a script keeps, and the server knows nothing of. */
const OWN = ["open", "aria-busy"];

/** @typedef {Map<string, Element>} ById */

/** @param {Node | null} node */
const idOf = (node) => (node instanceof Element ? node.getAttribute("id") : null);

/**
 * The pieces around a form that was spared are not as the server drew them, so they must come again.
 * @param {Element} form
 */
function forgetVersions(form) {
  for (let it = form.parentElement; it; it = it.parentElement) it.removeAttribute("data-version");
}

/**
 * @param {Node} old
 * @param {Node} fresh
 * @param {ById} byId
 */
function patch(old, fresh, byId) {
  if (old.isEqualNode(fresh)) return;
  if (!(old instanceof Element && fresh instanceof Element)) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.matches("[data-still]") || fresh.hasAttribute("data-same")) return;
  if (old.matches("form[data-dirty]")) return forgetVersions(old);
  for (const { name } of [...old.attributes]) {
    if (!OWN.includes(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (!OWN.includes(name) && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  // A template's content is not among its children, nor compared: its `data-version` tells a change.
  if (old instanceof HTMLTemplateElement) old.innerHTML = fresh.innerHTML;
  // Options are patched in order, so in a list that has shifted the chosen one would be somebody else.
  const chosen = old instanceof HTMLSelectElement && isChosenByHand(old) ? old.value : null;
  patchChildren(old, [...fresh.childNodes], byId);
  if (chosen !== null && old instanceof HTMLSelectElement) old.value = chosen;
}

/** @param {HTMLSelectElement} select */
function isChosenByHand({ options, selectedIndex }) {
  const drawn = [...options].findIndex((option) => option.defaultSelected);
  return selectedIndex !== Math.max(drawn, 0);
}

/**
 * Children are matched by id, or else in order. A new one is grown node by node, so that a map or
 * a form inside it is the old one, moved.
 * @param {Element} parent
 * @param {Node[]} wanted
 * @param {ById} byId
 */
function patchChildren(parent, wanted, byId) {
  let cursor = parent.firstChild;
  for (const child of wanted) {
    const id = idOf(child);
    const match = id ? byId.get(id) : idOf(cursor) ? null : cursor;
    const isKnown = match?.nodeName === child.nodeName && !match.contains(parent);
    const isWhole = child instanceof Element && child.matches("[data-still], template");
    const kept = isKnown ? match : document.importNode(child, isWhole);
    if (kept === cursor) cursor = cursor.nextSibling;
    else parent.insertBefore(kept, cursor);
    patch(kept, child, byId);
  }
  while (cursor) {
    const surplus = cursor;
    cursor = cursor.nextSibling;
    surplus.remove();
  }
}

/** @param {string} html */
export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

/**
 * Make each element of the page match the fresh one that has its id.
 * @param {Element[]} parts
 */
export function patchElements(parts) {
  const focused = document.activeElement;
  const byId = new Map([...document.querySelectorAll("[id]")].map((one) => [idOf(one) ?? "", one]));
  for (const fresh of parts) {
    const old = byId.get(idOf(fresh) ?? "");
    if (old) patch(old, fresh, byId);
  }
  if (focused instanceof HTMLElement && focused !== document.activeElement) focused.focus({ preventScroll: true });
}
