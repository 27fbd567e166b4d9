import {byId, clamp, make, press} from "./dom.js";
import {bind} from "./keys.js";
import {on, send, settled} from "./link.js";

const atRest = () => ({turn: [0, 0], distance: 1, pan: [0, 0]});
let look = {screen: "", free: false, debug: false};
let orbit = atRest();

function show() {
  byId("screen").value = look.screen;
  press(byId("free"), look.free);
  press(byId("debug"), look.debug);
}

function change(changes) {
  look = {...look, ...changes};
  if (!look.free) orbit = atRest();
  send({do: "look", screen: look.screen, debug: look.debug, orbit: look.free ? orbit : null}, "look");
  show();
}

export const isFree = () => look.free;

// By so many pixels.
export function drag(across, down, pans) {
  const stride = 0.0012 * orbit.distance;
  if (pans) orbit.pan = [-across, down].map((move, axis) => clamp(orbit.pan[axis] + move * stride, -100, 100));
  else orbit.turn = [(orbit.turn[0] - across * 0.3) % 360, clamp(orbit.turn[1] + down * 0.3, -120, 120)];
  change({});
}

export function zoom(factor) {
  orbit.distance = clamp(orbit.distance * factor, 0.02, 50);
  change({});
}

byId("screen").onchange = (event) => change({screen: event.target.value, free: false});
byId("free").onclick = () => change({free: !look.free, screen: ""});
byId("debug").onclick = () => change({debug: !look.debug});
bind("c", () => byId("free").click());
bind("d", () => byId("debug").click());

on("desk", ({screens}) => {
  byId("screen").hidden = screens.length < 2;
  byId("screen").replaceChildren(make("option", {value: ""}, "All screens"),
                                 ...screens.map((name) => make("option", {value: name}, name)));
  show();
});
on("state", (state) => {
  if (!settled() || JSON.stringify(look) === JSON.stringify(state.look)) return;
  look = state.look;
  show();
});
