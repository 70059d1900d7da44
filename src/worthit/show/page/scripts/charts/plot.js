// A chart is plain elements placed by shares of its width and height. So it fits any screen or sheet of paper without
// being drawn again, and its points are buttons.

const SVG = "http://www.w3.org/2000/svg";

/** A function from a value to its place between these ends, from 0 to 1. */
const linear = (least, most) => (value) => (value - least) / (most - least || 1);
const placed = (x, y) => `--x:${x};--y:${y}`;

/** Each tick is [place, label]. */
const plot = (description, xTicks, yTicks, ...marks) =>
  h(
    "div.plot",
    { role: "group", "aria-label": description },
    yTicks.map(([y, label]) => h("span.y-tick", { style: placed(0, y) }, label)),
    xTicks.map(([x, label]) => h("span.x-tick", { style: placed(x, 0) }, label)),
    marks,
  );

/** A line through these [x, y] places, or with the class "area", the shape that they enclose. */
function path(className, points) {
  const [svg, line] = ["svg", "polyline"].map((tag) => document.createElementNS(SVG, tag));
  const attributes = { viewBox: "0 0 1 1", preserveAspectRatio: "none", class: className, "aria-hidden": "true" };
  for (const [name, value] of Object.entries(attributes)) svg.setAttribute(name, value);
  line.setAttribute("points", points.map(([x, y]) => `${x},${1 - y}`).join(" "));
  svg.append(line);
  return svg;
}

/** `size` is in pixels. The label shows while it is pointed at. */
const point = (spec, [x, y], size, label, onclick, attributes) =>
  button(`.point${spec}${x > 0.5 ? ".on-right" : ""}`, "", onclick, {
    style: `${placed(x, y)};--size:${size}px`,
    "aria-label": label,
    ...attributes,
  });

/** Round values between these ends, six at most. */
function roundValues(least, most) {
  const power = 10 ** Math.floor(Math.log10((most - least) / 5));
  const step = power * [1, 2, 5, 10].find((times) => (most - least) / (power * times) < 6);
  const first = Math.ceil(least / step);
  return Array.from({ length: Math.floor(most / step) - first + 1 }, (_, at) => +((first + at) * step).toPrecision(6));
}
