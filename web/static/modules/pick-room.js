// Asks which room of a building is meant, with buttons for a thumb.

import { all, one } from "./dom.js";
import { floorOf, floorsOf, offerFloors } from "./map-rooms.js";
import { element } from "./map-signs.js";

/** @typedef {MapFeature | "building" | "spot" | null} Answer Null if the question was dismissed. */

/** @param {MapFeature} room */
export function centreOf({ properties: { centre = [0, 0] } }) {
  return L.latLng(centre[1], centre[0]);
}

/**
 * The room of each floor that is nearest to a spot.
 * @param {MapFeature[]} rooms
 * @param {L.LatLng} spot
 */
function nearest(rooms, spot) {
  const byGap = [...rooms].sort((a, b) => centreOf(a).distanceTo(spot) - centreOf(b).distanceTo(spot));
  return floorsOf(rooms).flatMap((floor) => byGap.find((room) => floorOf(room) === floor) ?? []);
}

/**
 * @param {HTMLTemplateElement} template of the dialog
 * @param {{ building: string, rooms: MapFeature[], floor: number, spot?: L.LatLng }} question
 * @returns {Promise<Answer>}
 */
export function askRoom(template, { building, rooms, floor, spot }) {
  // Outside `main`, where the page's refresh does not reach.
  const dialog = document.body.appendChild(one(document.importNode(template.content, true), "dialog", HTMLElement));
  const part = (/** @type {string} */ selector) => one(dialog, selector, HTMLElement);
  /** @type {Answer} */
  let answer = null;
  const opener = document.activeElement;
  const close = () => dialog.dispatchEvent(new Event("close"));

  /** @type {(button: HTMLElement, meaning: Answer) => HTMLElement} */
  function answering(button, meaning) {
    button.addEventListener("click", () => {
      answer = meaning;
      close();
    });
    return button;
  }

  /** @param {MapFeature} room */
  const buttonFor = (room) => answering(element("button", "quiet", room.properties.name ?? ""), room);

  /** @param {number} chosen */
  function showFloor(chosen) {
    offerFloors(part(".storeys"), floorsOf(rooms), chosen, showFloor);
    part(".doors").replaceChildren(...rooms.filter((room) => floorOf(room) === chosen).map(buttonFor));
  }

  part("h2 span").textContent = building;
  part(".suggested").hidden = !spot;
  if (spot) part(".suggested div").append(...nearest(rooms, spot).map(buttonFor));
  part(".storeys").hidden = floorsOf(rooms).length < 2;
  showFloor(floor);
  answering(part("[value=building]"), "building");
  for (const button of all(dialog, "[value=spot]", HTMLElement)) answering(button, "spot").hidden = !spot;
  answering(part("[value=cancel]"), null);
  dialog.addEventListener("click", ({ target }) => target === dialog && close());
  dialog.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  // Not modal: that would leave Hide dead, and the question on top of its cover.
  dialog.setAttribute("open", "");
  part("h2").focus({ preventScroll: true });
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
      resolve(answer);
    });
  });
}
