// The plan editor's panel: its buttons, its lists of shapes and corners, and saving.
"use strict";

(() => {
  const NEW_CORNER_M = 10;
  const MOST_CORNER_ROWS = 300;
  const editor = document.getElementById("editor");
  const find = (selector) => editor.querySelector(selector);
  const given = JSON.parse(document.getElementById("plan").textContent);
  const { leaflet } = campMap;
  const words = find("#saving").dataset;
  const draft = new Draft(given.features, given.version, () => show());
  const map = editOnMap(draft, given.legend, finish);
  let theirVersion = null;
  let leaving = false;

  if (given.tiles) {
    // Providers want to know who asks. They are told this server's origin, and only here.
    L.tileLayer(given.tiles, { referrerPolicy: "origin", maxNativeZoom: 19, maxZoom: 22, updateWhenIdle: true }).addTo(leaflet);
  }
  if (!given.framed) leaflet.setView(given.start ?? [0, 0], given.tiles && !given.start ? 2 : 17.5, { animate: false });

  // Metres are those of the printed grid or, until a plan is saved, count from the first corner.
  let origin = JSON.parse(find("#map").dataset.grid);
  function grid() {
    if (origin) return origin;
    const [lng, lat] = draft.corners[0]?.at ?? positionOf(leaflet.getCenter());
    return (origin = { lat, lng, east: 0, north: 0 });
  }

  function toMetres([lng, lat]) {
    const { east, north } = metresFrom(grid(), { lat, lng });
    return [east + grid().east, north + grid().north];
  }

  const fromMetres = (east, north) => positionOf(spotFrom(grid(), east - grid().east, north - grid().north));

  const plan = () => ({ type: "FeatureCollection", features: draft.now.features });

  function complain(text) {
    const problem = find("#saving .problem");
    problem.textContent = text;
    if (text) problem.scrollIntoView({ block: "nearest" });
  }

  /** Fill a list from its template, keeping the rows that it has, and with them the focus. */
  function fill(list, template, items, write) {
    while (list.children.length > items.length) list.lastElementChild.remove();
    while (list.children.length < items.length) list.append(document.getElementById(template).content.cloneNode(true));
    items.forEach((item, number) => {
      const row = list.children[number];
      row.querySelector("button").value = number;
      write(row, item, number);
    });
  }

  function show() {
    const { feature, corners, now } = draft;
    const mode = now.drawing ? (now.rectangle ? "rectangle" : "drawing") : now.placing ? "placing" : feature ? "chosen" : "idle";
    for (const part of editor.querySelectorAll("[data-mode]")) part.hidden = !part.dataset.mode.includes(mode);
    for (const input of editor.querySelectorAll("[data-property]")) input.value = feature?.properties[input.dataset.property] ?? "";
    const kinds = [...find("[data-property=kind]").options];
    const shape = now.drawing ? "Polygon" : (feature?.geometry.type ?? "");
    for (const kind of kinds) {
      kind.disabled = !(shape.endsWith("Polygon") || kind.value === "landmark" || (kind.value === "building" && shape === "Point"));
    }
    fill(find(".shapes"), "shape-row", now.features, (row, { properties }, number) => {
      row.querySelector("span").textContent = properties.name;
      row.querySelector("small").textContent = kinds.find(({ value }) => value === properties.kind).text;
      row.querySelector("button").ariaPressed = number === now.chosen;
    });
    fill(find(".corners"), "corner-row", corners.slice(0, MOST_CORNER_ROWS), (row, { at, spare }, number) => {
      toMetres(at).forEach((metres, axis) => (row.querySelectorAll("input")[axis].value = +metres.toFixed(1)));
      row.querySelector("button").disabled = !spare;
      row.classList.toggle("chosen", number === now.corner);
    });
    find("[data-do=removeCorner]").disabled = !corners[now.corner]?.spare;
    find("[data-do=duplicate]").disabled = feature?.properties.kind === "boundary";
    find("[data-do=addCorner]").disabled = shape === "Point";
    for (const undo of editor.querySelectorAll("[data-do=undo]")) undo.disabled = !draft.canUndo;
    find("[data-do=discard]").disabled = !draft.unsaved;
    complain("");
    find("#conflict").hidden = true;
    map.show();
    document.dispatchEvent(new CustomEvent("plan:changed", { detail: now.drawing || !now.features.length ? null : plan() }));
  }

  function finish(closing = false) {
    const finished = draft.finish(closing);
    if (!finished) complain(words.tooFew);
    return finished;
  }

  function reload(query = "") {
    draft.forget();
    leaving = true;
    location.replace(location.pathname + query);
  }

  async function save(version) {
    if (draft.now.drawing && !finish()) return;
    if (!draft.now.features.length) return complain(words.empty);
    editor.toggleAttribute("inert", true);
    const answer = await commands.send({ plan: plan(), "based_on.plan": version, "based_on.preview": find("#changes").dataset.seen }, { url: editor.dataset.save, title: document.querySelector("h1").textContent });
    editor.removeAttribute("inert");
    if (answer.ok) return reload("?saved");
    complain(answer.message);
    document.dispatchEvent(new CustomEvent("plan:refused", { detail: plan() }));
    theirVersion = answer.version;
    find("#conflict").hidden = !theirVersion;
  }

  const actions = {
    begin: ({ value }) => draft.begin(value),
    rectangle: () => draft.begin("building", true),
    duplicate: () => draft.duplicate(),
    finish: () => finish(),
    remove: () => draft.remove(),
    undo: () => draft.undo(),
    save: () => save(draft.version),
    overwrite: () => save(theirVersion),
    discard: ({ dataset }) => confirm(dataset.ask) && reload(),
    removeCorner: ({ value }) => draft.removeCorner(value ? +value : draft.now.corner),
    addCorner() {
      const { corners, now } = draft;
      const after = now.drawing ? null : (now.corner ?? corners.length - 1);
      const last = corners[after ?? corners.length - 1];
      const [east, north] = toMetres(last?.at ?? positionOf(leaflet.getCenter()));
      draft.addCorner(fromMetres(east + (last ? NEW_CORNER_M : 0), north), after);
    },
    choose({ value }) {
      if (draft.now.drawing && !finish()) return;
      draft.choose(+value);
      find("#tools").scrollIntoView({ block: "nearest" });
      map.frameChosen();
    },
  };

  editor.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-do]");
    if (button) actions[button.dataset.do](button);
  });
  editor.addEventListener("input", ({ target }) => {
    if (target.dataset.property) draft.describe(target.dataset.property, target.value);
  });
  editor.addEventListener("change", ({ target }) => {
    const row = target.closest(".corners li");
    if (!row) return;
    const [east, north] = [...row.querySelectorAll("input")].map((input) => input.valueAsNumber);
    if (Math.hypot(east, north) < 1e5) draft.moveCorner(+row.querySelector("button").value, fromMetres(east, north));
    else show();
  });
  document.addEventListener("keydown", ({ target, code, ctrlKey, metaKey }) => {
    if (code === "KeyZ" && (ctrlKey || metaKey) && !target.matches("input")) draft.undo();
  });
  addEventListener("beforeunload", (event) => draft.unsaved && !leaving && event.preventDefault());

  if (location.search === "?saved") {
    commands.toast(editor.dataset.saved);
    history.replaceState(null, "", location.pathname);
  }
  find("#restored").hidden = !draft.unsaved;
  show();
})();
