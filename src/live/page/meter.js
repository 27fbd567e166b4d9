// Measures what the page gets. With #measure=SECONDS after the address, it plays for that long and logs the result.
import {write} from "./dom.js";
import {on, send, settled, state} from "./link.js";

const recentMs = 3000;
let arrivals = [];
let asked = [];
let latest = null;
let recording = null;

const rate = (list) => (list.length < 2 ? 0 : (list.length - 1) * 1000 / (list.at(-1).at - list[0].at));
const rounded = (value) => Math.round(value * 100) / 100;
const sleep = (ms) => new Promise((resume) => setTimeout(resume, ms));

function show() {
  if (!state || !latest) return;
  const parts = [`${state.agents.toLocaleString("en")} agents`, latest.size];
  if (state.playing) parts.push(`${rate(arrivals).toFixed(1)} pictures/s`);
  else parts.push(latest.finished ? "final" : "refining");
  if (state.playing && state.speed < 0.95) parts.push(`${Math.round(state.speed * 100)}% of real time`);
  write("meter", parts.join(" \u00b7 "));
}

// The answer to an action is the first picture that was made after it was obeyed.
function settle(now) {
  for (const {ticket, at} of asked) if (ticket <= latest?.ticket) recording?.delays.push(now - at);
  asked = asked.filter(({ticket}) => !(ticket <= latest?.ticket));
}

async function measure(seconds) {
  while (!latest || !settled() || state.progress !== null) await sleep(100);
  await send({do: "play"});
  await sleep(2000);
  recording = {pictures: [], delays: []};
  const began = {at: performance.now(), time: state.time};
  // A cue like any other, but one that leaves the motion and the picture as they are.
  while (performance.now() < began.at + seconds * 1000) {
    send({do: "set", key: "camera.shutter", value: 0});
    await sleep(470);
  }
  const {pictures, delays} = recording;
  const pixels = pictures.map((each) => each.pixels).sort((a, b) => a - b);
  console.log("throng-meter " + JSON.stringify({
    agents: state.agents,
    pictures_per_second: rounded(rate(pictures)),
    fewest_pixels: pixels[0],
    median_pixels: pixels[pixels.length >> 1],
    slowest_action_ms: Math.round(Math.max(...delays)),
    speed: rounded((state.time - began.time) * 1000 / (performance.now() - began.at)),
  }));
  send({do: "pause"});
}

on("sent", (action) => {
  asked.push(action);
  settle(performance.now());
});
on("picture", ({bitmap, pixels, ticket, finished}) => {
  latest = {at: performance.now(), size: `${bitmap.width}\u00d7${bitmap.height}`, pixels, ticket, finished};
  arrivals = [...arrivals.filter(({at}, index) => at > latest.at - recentMs || index === arrivals.length - 1), latest];
  recording?.pictures.push(latest);
  settle(latest.at);
  show();
});
on("state", show);

const seconds = Number(new URLSearchParams(location.hash.slice(1)).get("measure"));
if (seconds > 0) measure(seconds);
