import {byId, make} from "./dom.js";
import {bind} from "./keys.js";
import {on, send} from "./link.js";

const keys = [..."1234567890"];

function buttonFor(label, index) {
  const key = index < keys.length ? [make("kbd", {}, keys[index])] : [];
  const button = make("button", {title: `${label}\nOSC: /throng/button/${index + 1}`}, ...key, label);
  button.onclick = () => {
    send({do: "press", button: index + 1});
    button.animate([{background: "#ffb454", color: "#000"}, {}], 400);
  };
  return button;
}

on("desk", (desk) => byId("buttons").replaceChildren(...desk.buttons.map(buttonFor)));
keys.forEach((key, index) => bind(key, () => byId("buttons").children[index]?.click()));
