import {byId, write} from "./dom.js";
import {on} from "./link.js";

let noticed = null;
let fading = null;

function say(id, text) {
  write(id, text);
  byId(id).hidden = text === "";
}

function notify(text) {
  say("notice", text.trim());
  clearTimeout(fading);
  fading = setTimeout(() => say("notice", ""), 4000 + 40 * text.length);
}

function oscText({heard, refused, reason}) {
  if (heard === 0) return "";
  return `OSC: ${heard} heard` + (refused > 0 ? `, ${refused} refused (${reason})` : "");
}

on("state", (state) => {
  const scene = state.scene_error && `${state.scene_error}\nThe last good scene plays on.`;
  say("error", [scene, state.save_error].filter(Boolean).join("\n"));
  if (state.notice && state.notice.number !== noticed) notify(state.notice.text);
  noticed = state.notice?.number;
  byId("busy").hidden = state.progress === null;
  byId("progress").value = state.progress ?? 0;
  write("busy-text", state.time < 0 ? "Warming up" : "Simulating");
  write("last-cue", state.last_cue);
  write("hash", state.hash);
  write("osc", oscText(state.osc));
  byId("osc").title = state.osc.reason;
});
on("refused", notify);
on("lost", () => say("error", "The rehearsal has ended, or cannot be reached. Its takes are in its folder."));
