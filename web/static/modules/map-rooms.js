// The camp's rooms: fetched when first wanted, and shown one floor at a time.

import { element } from "./map-signs.js";

/** @param {MapFeature} room */
export const floorOf = (room) => room.properties.floor ?? 1;

/**
 * From the lowest up.
 * @param {MapFeature[]} rooms
 */
export const floorsOf = (rooms) => [...new Set(rooms.map(floorOf))].sort((a, b) => a - b);

export class Rooms {
  /** @type {MapCollection["rooms"]} */
  #offered;
  /** @type {MapFeature[]} */
  #saved = [];
  /** Those that came among the features, as a preview's do. @type {MapFeature[]} */
  #proposed = [];
  /** @type {Promise<void> | undefined} */
  #loading;
  /** @type {number | undefined} */
  #floor;
  #changed;

  /** @param {() => void} changed called when other rooms are to be shown */
  constructor(changed) {
    this.#changed = changed;
  }

  /** @param {MapCollection} collection */
  take({ features, rooms }) {
    if (rooms?.source !== this.#offered?.source) {
      this.#saved = Array.isArray(rooms?.source) ? rooms.source : [];
      this.#loading = undefined;
    }
    this.#offered = rooms;
    this.#proposed = features.filter(({ properties }) => properties.kind === "room");
    // A player's map starts on the floor of his own home.
    const housed = features.filter(({ properties }) => properties.room);
    if (housed.length === 1) this.#floor ??= housed[0].properties.floor;
  }

  get areProposed() {
    return this.#proposed.length > 0;
  }

  get floor() {
    return this.#floor ?? 1;
  }

  set floor(floor) {
    this.#floor = floor;
    this.#changed();
  }

  /** @param {string} building */
  areIn(building) {
    return this.#offered?.buildings.includes(building) ?? false;
  }

  /**
   * A building's saved rooms. None if they cannot be fetched; the next call tries again.
   * @param {string} building
   */
  async of(building) {
    await this.#load();
    return this.#saved.filter(({ properties }) => properties.building === building);
  }

  /**
   * The rooms of every floor, by building. Saved ones are only seen from close by.
   * @param {boolean} close
   */
  inSight(close) {
    if (close) this.#load();
    const replaced = new Set(this.#proposed.map(({ properties }) => properties.building));
    const saved = close ? this.#saved.filter(({ properties }) => !replaced.has(properties.building)) : [];
    /** @type {Map<string, MapFeature[]>} */
    const found = new Map();
    for (const room of [...this.#proposed, ...saved]) {
      const { building = "" } = room.properties;
      found.set(building, [...(found.get(building) ?? []), room]);
    }
    return found;
  }

  /**
   * The chosen floor or, where there is no such, the nearest.
   * @param {number[]} floors
   */
  nearestOf(floors) {
    return floors.reduce((best, floor) => (Math.abs(floor - this.floor) < Math.abs(best - this.floor) ? floor : best));
  }

  #load() {
    const source = this.#offered?.source;
    if (typeof source !== "string") return;
    this.#loading ??= page
      .ask(source, { cache: "default" })
      .then((reply) => (reply.ok ? reply.json() : Promise.reject(reply)))
      .then(
        (rooms) => {
          if (source !== this.#offered?.source) return;
          this.#saved = rooms;
          this.#changed();
        },
        () => {
          this.#loading = undefined;
        },
      );
    return this.#loading;
  }
}

/**
 * A button for each floor. They are kept while the floors stay the same, and with them the focus.
 * @param {Element} row
 * @param {number[]} floors
 * @param {number} chosen
 * @param {(floor: number) => void} choose
 */
export function offerFloors(row, floors, chosen, choose) {
  const buttons = () => [...row.querySelectorAll("button")];
  if (String(buttons().map(({ value }) => value)) !== String(floors)) {
    for (const button of buttons()) button.remove();
    for (const floor of floors) {
      const button = Object.assign(element("button", "quiet", String(floor)), { type: "button", value: floor });
      button.addEventListener("click", () => choose(floor));
      row.append(button);
    }
  }
  for (const button of buttons()) button.setAttribute("aria-pressed", String(Number(button.value) === chosen));
}
