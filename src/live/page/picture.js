import {blankContext, byId} from "./dom.js";
import {desk, on} from "./link.js";

const canvas = byId("picture");
const margin = 12;
let picture = null;
// Each is a span of the picture's columns, and where it is drawn.
let rows = [];

// The columns at which a picture can be cut without cutting a screen.
function seams({screens, bitmap}) {
  const starts = [...new Set(screens.map(([x]) => x))].sort((a, b) => a - b);
  const clean = (cut) => cut > 0 && screens.every(([x, , width]) => cut <= x || cut >= x + width);
  return [...starts.filter(clean), bitmap.width];
}

// A long wall of screens is wrapped into as many rows as show it largest.
function arrange() {
  const cuts = seams(picture);
  const {height} = picture.bitmap;
  let best = {scale: 0, spans: []};
  for (let perRow = cuts.length; perRow >= 1; --perRow) {
    const ends = cuts.filter((_, index) => (index + 1) % perRow === 0 || index === cuts.length - 1);
    const spans = ends.map((end, index) => ({left: ends[index - 1] ?? 0, width: end - (ends[index - 1] ?? 0)}));
    const widest = Math.max(...spans.map((span) => span.width));
    const scale = Math.min((canvas.clientWidth - 2 * margin) / widest,
                           (canvas.clientHeight - (spans.length + 1) * margin) / (spans.length * height));
    if (scale > 1.15 * best.scale) best = {scale, spans, widest};
  }
  const {scale, spans, widest} = best;
  const top = (canvas.clientHeight - spans.length * (height * scale + margin) + margin) / 2;
  return spans.map((span, index) => ({
    ...span, scale, x: (canvas.clientWidth - widest * scale) / 2, y: top + index * (height * scale + margin),
  }));
}

function drawScreen(context, [left, top, width, height], name) {
  const row = rows.findLast((each) => each.left <= left);
  if (!row) return;
  const place = [row.x + (left - row.left) * row.scale, row.y + top * row.scale, width * row.scale, height * row.scale];
  context.drawImage(picture.bitmap, left, top, width, height, ...place);
  if (!name) return;
  context.strokeStyle = "#77777f80";
  context.strokeRect(...place);
  context.fillStyle = "#000a";
  context.fillRect(place[0], place[1], context.measureText(name).width + 10, 17);
  context.fillStyle = "#ddd";
  context.fillText(name, place[0] + 5, place[1] + 12);
}

function draw() {
  if (!picture) return;
  const context = blankContext(canvas);
  const named = picture.screens.length > 1 && picture.screens.length === desk?.screens.length;
  context.imageSmoothingQuality = picture.quality === "final" ? "high" : "low";
  rows = arrange();
  context.font = `11px ${getComputedStyle(canvas).fontFamily}`;
  picture.screens.forEach((screen, index) => drawScreen(context, screen, named ? desk.screens[index] : ""));
}

// Where a pointer is, in shares of the picture's width and height; null if it is off the picture.
export function shareAt({offsetX, offsetY}) {
  for (const {left, width, scale, x, y} of rows) {
    const across = (offsetX - x) / scale;
    const down = (offsetY - y) / scale / picture.bitmap.height;
    if (across >= 0 && across < width && down >= 0 && down < 1) return [(left + across) / picture.bitmap.width, down];
  }
  return null;
}

on("picture", (next) => {
  picture?.bitmap.close();
  picture = next;
  draw();
});
on("desk", draw);
new ResizeObserver(draw).observe(canvas);
