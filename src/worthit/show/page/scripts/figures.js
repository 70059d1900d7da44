// Numbers as a shopper reads them. They all come from Python; they are rounded and worded there, and here only drawn.

const WHOLE = new Intl.NumberFormat("en");

const whole = (number) => WHOLE.format(number);
const count = (number, noun) => `${whole(number)} ${noun}${number === 1 ? "" : "s"}`;
const percent = (share) => `${Math.round(share * 100)}%`;
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const dotted = (facts) => facts.filter(Boolean).join(" · ");

function cut(text, width) {
  if (text.length <= width) return text;
  const start = [...text].slice(0, width - 1).join(""); // by whole characters, so that no emoji is halved
  return `${start.trimEnd()}…`;
}

/** A score as a dot on a line from `least` to `most`, with its interval as a bar and the average as a tick. */
function intervalBar(row, average, [least, most] = [0, 1]) {
  if (!row.scored) return h("span.interval");
  const at = (value) => `${(100 * (value - least)) / (most - least || 1)}%`;
  const style = `--score:${at(row.score)};--low:${at(row.low ?? row.score)};--high:${at(row.high ?? row.score)}`;
  return h(
    "span.interval",
    { style, "aria-hidden": "true" },
    average != null && h("i.average", { style: `left:${at(average)}` }),
    h("i.reach"),
    h("i.dot"),
  );
}

/** Two counts as bars that grow apart from a shared middle. */
const balanceBar = (left, right, most, spec = "") =>
  h(
    `span.balance${spec}`,
    { style: `--left:${left / (most || 1)};--right:${right / (most || 1)}`, "aria-hidden": "true" },
    h("i"),
    h("i"),
  );

/** A table cell's colour, from -1 through 0 (plain) to 1. `scale` names the colours at its two ends. */
function tint(lead, scale) {
  const strength = Math.round(Math.abs(lead) * 62);
  return `background:color-mix(in oklab, var(--${scale[lead < 0 ? 0 : 1]}-fill) ${strength}%, var(--middle))`;
}

const flagList = (flags) => flags.map(({ text, tone }) => h(`span.flag.${tone}`, capital(text)));
