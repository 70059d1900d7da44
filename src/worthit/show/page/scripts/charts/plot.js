// Plotly, loaded after the first screen is up. A chart is drawn when it comes into view, so a redraw stays quick.

let plotlyLoading;
const loadPlotly = () => (plotlyLoading ??= page.source.plotly().then(() => window.Plotly));

/** Plotly reads a few tags and entities in its labels. */
const plain = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
const charts = new Set();

const inView = new IntersectionObserver(
  (entries) => entries.forEach(({ target, isIntersecting }) => isIntersecting && paint(target)),
  { rootMargin: "200px" },
);

/** `figure(width)` gives {data, layout}. `onclick` gets the clicked point's `customdata`. */
function chart(element, description, figure, onclick) {
  Object.assign(element, { figure, onpoint: onclick, role: "img", ariaLabel: description });
  charts.add(element);
  stale(element);
}

function stale(element) {
  inView.unobserve(element);
  inView.observe(element);
}

async function paint(element) {
  inView.unobserve(element);
  const Plotly = await loadPlotly();
  const { clientWidth: width, clientHeight: height } = element;
  if (!width) return stale(element);
  const { data, layout } = element.figure(width);
  const axis = { fixedrange: true, automargin: true, zeroline: false, gridcolor: colour("rule"), ticklabelstandoff: 6 };
  const first = !element.data;
  await Plotly.react(
    element,
    data,
    {
      width,
      height,
      margin: { l: 4, r: 12, t: 12, b: 4 },
      font: { family: colour("sans"), size: 13, color: colour("quiet") },
      hoverlabel: {
        bgcolor: colour("card"),
        bordercolor: colour("line"),
        font: { color: colour("ink") },
        align: "left",
      },
      paper_bgcolor: "transparent",
      plot_bgcolor: "transparent",
      showlegend: false,
      dragmode: false,
      ...layout,
      xaxis: { ...axis, ...layout.xaxis },
      yaxis: { ...axis, ...layout.yaxis },
    },
    { displayModeBar: false, doubleClick: false },
  );
  if (first)
    element.on("plotly_click", ({ points: [point] }) => point.customdata != null && element.onpoint(point.customdata));
}

addEventListener("resize", () => charts.forEach(stale));
addEventListener("beforeprint", () => charts.forEach(paint));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => charts.forEach(stale));
