import {byId, make, write} from "./dom.js";
import {on, send} from "./link.js";
import {clockText} from "./transport.js";

let listed = null;

function list(takes) {
  if (listed === takes.join("/")) return;
  listed = takes.join("/");
  byId("takes").disabled = takes.length === 0;
  byId("takes").replaceChildren(make("option", {value: "", hidden: true}, "Load a take"),
                                ...takes.map((name) => make("option", {value: name}, name)));
}

function savedText({take, cues, behind, kept}) {
  if (take === "" || kept) return "";
  if (behind) return `Acting here starts a new take; ${take} stays`;
  return `${cues} ${cues === 1 ? "cue" : "cues"} saved in ${take}`;
}

function restart() {
  send({do: "restart", seed: byId("seed").valueAsNumber});
  document.activeElement.blur();
}

byId("reseed").onsubmit = (event) => {
  event.preventDefault();
  restart();
};
byId("shuffle").onclick = () => {
  byId("seed").value = 1 + Math.floor(Math.random() * 99999);
  restart();
};
byId("takes").onchange = ({target}) => {
  send({do: "load", take: target.value});
  target.value = "";
};
byId("keep").onclick = () => send({do: "keep"});
byId("trim").onclick = () => send({do: "keep", up_to_here: true});
// There is no clipboard for a page that is served over a network without TLS.
byId("copy").onclick = () => {
  getSelection().selectAllChildren(byId("kept-command"));
  navigator.clipboard?.writeText(byId("kept-command").textContent);
};

on("desk", ({scene, seed}) => {
  write("scene", scene);
  document.title = `${scene} - throng rehearse`;
  byId("seed").value = seed;
});
on("state", (state) => {
  list(state.takes);
  write("saved", state.save_error ? "" : savedText(state));
  byId("trim").hidden = state.playing || !(state.goal > 0 && state.goal < state.length);
  byId("kept").hidden = !state.kept;
  write("kept-file", state.kept?.file ?? "");
  write("kept-length", state.kept ? clockText(state.kept.seconds) : "");
  write("kept-hash", state.kept?.hash ?? "");
  write("kept-command", state.kept?.command ?? "");
});
