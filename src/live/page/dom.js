export const byId = (id) => document.getElementById(id);

// Strings among the children become text, never markup.
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// Leaves text that has not changed alone, so that it can be selected.
export function write(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

export const press = (element, on) => element.setAttribute("aria-pressed", on);
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

// Gives a canvas a pixel for each of the display's, and returns a blank context that works in CSS pixels.
export function blankContext(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, {width, height});
  const context = canvas.getContext("2d");
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  return context;
}
