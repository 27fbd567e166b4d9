import {controlRow} from "./control.js";
import {byId, make} from "./dom.js";
import {bind} from "./keys.js";
import {desk, on, send, settled, state} from "./link.js";

const sectionOrder = ["audience", "environment", "camera", "grade", "overlays", "render", "props"];
const leading = ["speed", "count"];
// Rows that a section may show at once; in a longer one, the groups start folded.
const mostUnfolded = 24;
// By the titles of a section or of a group in it: whether it is open.
const folds = new Map();
let rows = new Map();
let dragging = false;

const spoken = (names, between) => names.join(between).replaceAll("_", " ");

// A population has a section of its own, and so does each other key at the top of a scene. Within that, each behavior,
// lamp or prop is a group.
function placeOf({path}) {
  const [top, ...rest] = path;
  const living = top === "populations";
  const section = living ? rest.shift() : top[0].toUpperCase() + top.slice(1);
  const rank = living ? desk.populations.indexOf(section) : 1e6 + sectionOrder.indexOf(top);
  const behaves = living && rest[0] === "behaviors";
  if (behaves) rest.shift();
  const depth = Math.min(rest.length - 1, rest[0] === "lamps" ? 2 : 1);
  const name = rest.slice(depth).filter((word) => word !== "shape" && word !== "material");
  return {section, rank, heading: spoken(rest.slice(0, depth), " \u203a "), name: spoken(name, " ")};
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

// What is in it is made when it is first opened: a large scene has thousands of rows.
function fold(title, id, usuallyOpen, searching, contents) {
  const element = make("details", {open: searching || (folds.get(id) ?? usuallyOpen)}, make("summary", {}, title));
  const fill = () => element.open && element.children.length === 1 && element.append(...contents());
  element.ontoggle = () => {
    if (!searching) folds.set(id, element.open);
    fill();
  };
  fill();
  return element;
}

function sectionFor([title, controls], first, searching) {
  const groupFor = ([heading, members]) => {
    const contents = () => members.flatMap(rowFor);
    if (!heading) return contents();
    return fold(heading, JSON.stringify([title, heading]), controls.length <= mostUnfolded, searching, contents);
  };
  return fold(title, JSON.stringify([title]), first, searching, () => groupBy(controls, "heading").flatMap(groupFor));
}

function build() {
  const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = ({key, heading, name, help}) =>
    words.every((word) => `${key} ${heading} ${name} ${help}`.toLowerCase().includes(word));
  const controls = desk.controls.map((control) => ({...control, ...placeOf(control)})).filter(matches)
    .sort((a, b) => a.rank - b.rank || Boolean(a.heading) - Boolean(b.heading) ||
                    (a.heading ? 0 : leading.indexOf(b.name) - leading.indexOf(a.name)));
  rows = new Map();
  const searching = words.length > 0 && controls.length < 150;
  const sections = groupBy(controls, "section").map((group, index) => sectionFor(group, index === 0, searching));
  byId("controls").replaceChildren(...sections);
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
