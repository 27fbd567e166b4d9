import {blankContext, byId, press, write} from "./dom.js";
import {bind} from "./keys.js";
import {desk, on, send, settled, state} from "./link.js";

const scrub = byId("scrub");
const ruler = byId("ruler");
let playing = false;
let scrubbing = false;
// Seconds across the timeline.
let span = 1;

const minutes = (seconds) => `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

export function clockText(time) {
  const hundredths = Math.round(Math.abs(time) * 100);
  return `${time < 0 ? "-" : ""}${minutes(hundredths / 100)}.${String(hundredths % 100).padStart(2, "0")}`;
}

function drawRuler() {
  if (!state || !desk) return;
  const context = blankContext(ruler);
  const style = getComputedStyle(ruler);
  const ink = (name) => (context.fillStyle = style.getPropertyValue(name));
  const width = ruler.clientWidth - 2;
  const x = (time) => Math.round(time / span * width);
  ink("--floor");
  context.fillRect(0, 4, width, 22);
  ink("--line");
  context.fillRect(0, 4, x(state.length), 22);
  context.fillStyle = "#55555f";
  context.fillRect(0, 4, x(Math.max(0, state.time)), 22);
  ink("--quiet");
  context.font = `10px ${style.fontFamily}`;
  const stride = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600].find((each) => x(each) > 60) ?? span;
  for (let time = 0; x(time) < width - 24; time += stride) {
    context.fillRect(x(time), 28, 1, 4);
    context.fillText(minutes(time), x(time) + 3, 40);
  }
  for (const [ticks, color, top] of [[desk.ticks, "--cool", 6], [state.ticks, "--accent", 15]]) {
    ink(color);
    for (const time of ticks) context.fillRect(x(time), top, 3, 9);
  }
  ink("--text");
  context.fillRect(x(scrub.valueAsNumber), 0, 2, 30);
}

function show() {
  if (!state || !desk) return;
  if (settled()) playing = state.playing;
  press(byId("play"), playing);
  write("clock", clockText(state.time));
  if (!scrubbing && settled()) {
    // It grows in leaps, so that the marks on it mostly stand still.
    span = Math.max(desk.duration, desk.ticks.at(-1) ?? 0, 10);
    while (span < Math.max(state.length, state.goal) * 1.02) span *= 1.5;
    Object.assign(scrub, {max: span, value: state.goal});
  }
  drawRuler();
}

const seek = (time) => send({do: "seek", time: Math.max(0, time)}, "seek");
const step = (count, {shiftKey}) => (shiftKey ? seek(state.goal + count) : send({do: "step", count}));

scrub.oninput = () => {
  seek(scrub.valueAsNumber);
  drawRuler();
};
scrub.onpointerdown = () => (scrubbing = true);
for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => (scrubbing = false));
byId("play").onclick = () => {
  playing = !playing;
  send({do: playing ? "play" : "pause"});
  press(byId("play"), playing);
};
byId("rewind").onclick = () => seek(0);
byId("back").onclick = (event) => step(-1, event);
byId("forward").onclick = (event) => step(1, event);
bind(" ", () => byId("play").click());
bind("home", () => seek(0));
bind("end", () => seek(state.length));
bind("arrowleft", (event) => step(-1, event));
bind("arrowright", (event) => step(1, event));

on("state", show);
on("desk", show);
new ResizeObserver(drawRuler).observe(ruler);
