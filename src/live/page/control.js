import {make} from "./dom.js";
import {slider} from "./slider.js";

const encoded = (linear) => (linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055);
const byteOf = (linear) => Math.round(255 * encoded(Math.min(linear, 1)));
const hexOf = (rgb) => "#" + rgb.map((part) => byteOf(part).toString(16).padStart(2, "0")).join("");

// Each of these returns elements, and a function that shows a value in them.
function picker(_control, give) {
  const input = make("input", {type: "color", oninput: () => give(input.value)});
  return {elements: [input], show: (value) => (input.value = hexOf(value))};
}

function toggle(_control, give) {
  const input = make("input", {type: "checkbox", onchange: () => give(input.checked)});
  return {elements: [input], show: (value) => (input.checked = value === "true")};
}

function menu({choices}, give) {
  const options = choices.map((name) => make("option", {}, name));
  const select = make("select", {onchange: () => give(select.value)}, ...options);
  return {elements: [select], show: (value) => (select.value = value)};
}

function sliders(control, give) {
  let values = [...control.value];
  // The parts of a point share a scale, and a value that is or may pass through nothing needs some scale too.
  const typical = (value) => {
    if (values.length > 1) return Math.max(...values.map(Math.abs), 0.5);
    if (control.whole) return 3;
    return value === 0 || control.range?.[0] < 0 ? 1 : 0;
  };
  const bars = values.map((_, index) => {
    const caption = values.length === 3 ? "xyz"[index] : control.unit.replace("degrees", "\u00b0");
    const change = (value) => give(values = values.with(index, value));
    return slider(control, `${control.key} ${caption}`, caption, typical, change);
  });
  const show = (next) => (values = [...next]).forEach((value, index) => bars[index].show(value));
  return {elements: bars.map((bar) => bar.element), show};
}

function kindOf({type, choices, value}) {
  if (type === "color") return picker;
  if (type === "true or false") return toggle;
  if (choices.length > 0) return menu;
  return Array.isArray(value) && value.length <= 3 ? sliders : null;
}

// A row for one parameter; null if there is no way to show it. `give` is called with each new value.
export function controlRow(control, give) {
  const made = kindOf(control)?.(control, give);
  if (!made) return null;
  const name = make("span", {className: "name", ondblclick: () => give(control.value)}, control.name);
  name.title = `${control.help}\n${control.key}\nDouble-click for the scene's own value`;
  for (const element of made.elements) element.ariaLabel = control.key;
  const element = make("div", {className: "control"}, name, ...made.elements);
  element.dataset.key = control.key;
  let shown = null;
  return {
    element,
    // With no value, the scene's own.
    show(value = control.value) {
      const text = JSON.stringify(value);
      if (text === shown) return;
      shown = text;
      made.show(value);
      element.classList.toggle("changed", text !== JSON.stringify(control.value));
    },
    forget: () => (shown = null),
  };
}
