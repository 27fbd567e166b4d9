import {byId, make, press, write} from "./dom.js";
import {bind} from "./keys.js";
import {desk, on, send} from "./link.js";
import {shareAt} from "./picture.js";
import * as view from "./view.js";

const canvas = byId("picture");
const keys = [..."qwertyu"];
// Pixels that a click may wander by.
const slack = 5;
let tool = 0;
let held = null;

function choose(index) {
  if (index >= desk.tools.length) return;
  tool = index;
  [...byId("tools").children].forEach((button, each) => press(button, each === tool));
  write("hint", desk.tools[tool].help);
}

function use(event, topic) {
  const at = shareAt(event);
  if (!at || desk.tools.length === 0) return;
  send({do: "click", tool, at}, topic);
  if (topic) return;
  const ripple = make("div", {className: "ripple", onanimationend: () => ripple.remove()});
  Object.assign(ripple.style, {left: `${event.offsetX}px`, top: `${event.offsetY}px`});
  byId("stage").append(ripple);
}

// With the free camera a drag orbits, so a click is not known to be one until it ends.
canvas.onpointerdown = (event) => {
  if (event.button !== 0) return;
  canvas.setPointerCapture(event.pointerId);
  held = {x: event.offsetX, y: event.offsetY, dragged: false};
  if (!view.isFree()) use(event);
};
canvas.onpointermove = (event) => {
  if (!held) return;
  const [across, down] = [event.offsetX - held.x, event.offsetY - held.y];
  if (!held.dragged && Math.hypot(across, down) < slack) return;
  held = {x: event.offsetX, y: event.offsetY, dragged: true};
  canvas.classList.toggle("orbiting", view.isFree());
  if (view.isFree()) view.drag(across, down, event.shiftKey);
  else if (desk.tools[tool]?.drags) use(event, "drag");
};
canvas.onpointerup = (event) => held && !held.dragged && view.isFree() && use(event);
canvas.onlostpointercapture = () => {
  held = null;
  canvas.classList.remove("orbiting");
};
canvas.addEventListener("wheel", (event) => {
  if (!view.isFree()) return;
  event.preventDefault();
  view.zoom(Math.exp(event.deltaY * 0.001));
}, {passive: false});

on("desk", ({tools}) => {
  byId("tools").replaceChildren(...tools.map(({label, help}, index) => make(
    "button", {title: help, onclick: () => choose(index)}, make("kbd", {}, keys[index]?.toUpperCase() ?? ""), label)));
  write("hint", "");
  choose(tool < tools.length ? tool : 0);
});
keys.forEach((key, index) => bind(key, () => choose(index)));
