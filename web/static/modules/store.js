// What a phone keeps for the person who is signed in. His tabs share it, and signing out erases it.
// Each value has a key of its own, so that two tabs never overwrite each other's.

export const owner = document.body.dataset.owner ?? "";
const PREFIX = `${owner}:`;
const SIGNED_IN = "owner";

/**
 * What the browser would not store, because it is full or forbids it.
 * @type {Map<string, string>}
 */
const unsaved = new Map();
let closed = false;

/**
 * @template T
 * @param {(storage: Storage) => T} use
 * @returns {T | undefined} Undefined if the browser refused.
 */
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** @param {string} prefix */
function keysWith(prefix) {
  const keys = new Set([...(stored(Object.keys) ?? []), ...unsaved.keys()]);
  return [...keys].filter((key) => key.startsWith(PREFIX + prefix));
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function keep(key, value) {
  if (closed) return;
  const text = JSON.stringify(value);
  unsaved.set(PREFIX + key, text);
  stored((storage) => {
    storage.setItem(PREFIX + key, text);
    unsaved.delete(PREFIX + key);
  });
}

/**
 * The values whose keys begin so, in no order.
 * @param {string} prefix
 * @returns {any[]}
 */
export function kept(prefix) {
  const texts = keysWith(prefix).map((key) => unsaved.get(key) ?? stored((storage) => storage.getItem(key)));
  return texts.flatMap((text) => (text ? [JSON.parse(text)] : []));
}

/** @param {string} key */
export function drop(key) {
  unsaved.delete(PREFIX + key);
  stored((storage) => storage.removeItem(PREFIX + key));
}

/** Erase all that is his, tell his other tabs, and take nothing more. */
export function erase() {
  closed = true;
  stored((storage) => storage.getItem(SIGNED_IN) === owner && storage.removeItem(SIGNED_IN));
  for (const key of keysWith("")) drop(key.slice(PREFIX.length));
  stored(() => sessionStorage.clear());
}

/** Whether the browser's cookie is still his, as far as any tab has seen. */
export const isStillHis = () => !closed && (stored((storage) => storage.getItem(SIGNED_IN)) ?? owner) === owner;

/**
 * @param {(signedOut: boolean) => void} then Called when another tab signs out, or in as somebody else.
 */
export function whenOwnerChanges(then) {
  addEventListener("storage", ({ key, newValue }) => key === SIGNED_IN && newValue !== owner && then(!newValue));
}

addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
stored((storage) => storage.setItem(SIGNED_IN, owner));
