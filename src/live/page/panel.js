import {controlRow} from "./control.js";
import {byId, make} from "./dom.js";
import {bind} from "./keys.js";
import {desk, on, send, settled, state} from "./link.js";

const sectionOrder = ["populations", "audience", "environment", "camera", "grade", "overlays", "render", "props"];
// Of the sections, by title.
let opened = null;
let rows = new Map();
let dragging = false;

const spoken = (names) => names.join(" \u203a ").replaceAll("_", " ");

// A population has a section of its own, and so does each other key at the top of a scene.
function placeOf({key, heading}) {
  const [top, ...rest] = key.split(".");
  const section = top === "populations" ? rest.shift() : top[0].toUpperCase() + top.slice(1);
  const rank = top === "populations" ? desk.populations.indexOf(section) : 1e6 + sectionOrder.indexOf(top);
  return {section, rank, heading: heading ?? spoken(rest.slice(rest[0] === "behaviors" ? 1 : 0, -1))};
}

function rowFor(control) {
  const row = controlRow(control, (value) => {
    send({do: "set", key: control.key, value}, control.key);
    row.forget();
  });
  if (!row) return [];
  rows.set(control.key, row);
  row.show(state?.values[control.key]);
  return [row.element];
}

function groupBy(items, name) {
  const groups = new Map();
  for (const item of items) groups.set(item[name], [...(groups.get(item[name]) ?? []), item]);
  return [...groups];
}

// Its rows are made when it is first opened: a large scene has thousands.
function sectionFor([title, controls], searching) {
  const section = make("details", {open: searching || opened.has(title)}, make("summary", {}, title));
  const fill = () => {
    if (!section.open || section.children.length > 1) return;
    for (const [heading, members] of groupBy(controls, "heading"))
      section.append(...(heading ? [make("h2", {}, heading)] : []), ...members.flatMap(rowFor));
  };
  section.ontoggle = () => {
    if (!searching) opened[section.open ? "add" : "delete"](title);
    fill();
  };
  fill();
  return section;
}

function build() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const controls = desk.controls.map((control) => ({...control, ...placeOf(control)}))
    .filter(({key, help, heading}) => words.every((word) => `${key} ${heading} ${help}`.toLowerCase().includes(word)))
    .sort((a, b) => a.rank - b.rank || Boolean(a.heading) - Boolean(b.heading));
  opened ??= new Set([controls[0]?.section]);
  rows = new Map();
  const searching = words.length > 0 && controls.length < 150;
  byId("controls").replaceChildren(...groupBy(controls, "section").map((group) => sectionFor(group, searching)));
}

// Not while the rehearsal is catching up, or a slider would be pulled back from under the pointer.
function follow() {
  if (!dragging && settled()) for (const [key, row] of rows) row.show(state.values[key]);
}

byId("search").oninput = build;
byId("controls").onpointerdown = (event) => (dragging = event.target.type === "range");
for (const end of ["pointerup", "pointercancel"]) {
  addEventListener(end, () => {
    dragging = false;
    follow();
  });
}
bind("/", () => byId("search").focus());
on("desk", build);
on("state", follow);
