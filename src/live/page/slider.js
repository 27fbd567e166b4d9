import {clamp, make} from "./dom.js";

const places = 1000;
const tidy = (value, digits) => Number(value.toPrecision(digits));

// The part of a parameter's range that a slider covers: a few times the present value, or `typical` if that is small.
function reach(value, [low, high], typical) {
  const size = Math.max(Math.abs(value), typical);
  if (high - low <= 4 * size) return [low, high];
  const width = tidy((low < 0 ? 2 : 3) * size, 1);
  return [Math.max(low, -width), Math.min(high, width)];
}

// A bar and a number. When the bar is let go near an end, it is laid out again round the new value.
export function slider({range = [-1e9, 1e9], whole}, label, caption, typical, change) {
  const bar = make("input", {type: "range", min: 0, max: places, ariaLabel: label});
  const [min, max] = range;
  const number = make("input", {type: "number", step: whole ? 1 : "any", min, max, ariaLabel: label});
  let ends = null;
  let value = 0;

  function show(next, afresh = false) {
    value = next;
    if (afresh || !ends || value < ends[0] || value > ends[1]) ends = reach(value, range, typical(value));
    bar.value = (value - ends[0]) / (ends[1] - ends[0]) * places;
    bar.step = whole ? Math.max(1, places / (ends[1] - ends[0])) : 1;
    bar.style.setProperty("--share", `${bar.value / places * 100}%`);
    if (document.activeElement !== number) number.value = whole ? value : tidy(value, 4);
  }

  function give(next, afresh) {
    const allowed = clamp(whole ? Math.round(next) : next, ...range);
    const differs = allowed !== value;
    show(allowed, afresh);
    if (differs) change(allowed);
  }

  bar.oninput = () => give(tidy(ends[0] + (ends[1] - ends[0]) * bar.value / places, 3));
  bar.onpointerup = () => {
    if (Math.abs(bar.value / places - 0.5) > 0.47 && value !== 0) setTimeout(() => show(value, true));
  };
  number.onchange = () => {
    const typed = number.valueAsNumber;
    number.blur();
    if (Number.isNaN(typed)) show(value);
    else give(typed, true);
  };
  return {element: make("div", {className: "slider"}, bar, make("span", {}, caption), number), show};
}
