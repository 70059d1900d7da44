// The sentences behind a number. A topic is {product, kind, name}; see answer/quotes/topics.py.

const OPINION_SIDES = { positive: "Praise", negative: "Complaints" };

/** A number that opens its quotes. */
const cited = (label, topic, spec = "", attributes = {}) =>
  button(`.cited${spec}`, label, () => openQuotes(topic), {
    "aria-haspopup": "dialog",
    "data-key": JSON.stringify(topic),
    ...attributes,
  });

const everything = (product) => ({ product, kind: "all", name: "" });
const scoreTopic = ({ id, scored }) => ({ product: id, kind: scored ? "all" : "verdict", name: "" });
const onFeature = (product, name, side) => ({ product, kind: "feature", name, side });
const onFinding = (product, name, side) => ({ product, kind: "point", name, side });
const against = (product, name, side) => ({ product, kind: "rival", name, side });

function quoteBlock(quote, source = "") {
  const [before, term, after] = quote.words;
  return h(
    "figure.quote",
    h("blockquote", before, term && h("mark", term), after),
    h("figcaption", dotted([source, quote.caption])),
  );
}

/** A topic's heading, and the heading of each of its sides. */
function headings({ product, kind, name, side, period }) {
  const ours = cut(labelOf(product), 36);
  const theirs = cut(labelOf(name), 36);
  return {
    all: () => ["What reviewers say", OPINION_SIDES],
    verdict: () => ["Reviews for and against", { positive: "For", negative: "Against" }],
    feature: () => [name === "overall" ? "The product as a whole" : capital(name), OPINION_SIDES],
    finding: () => [name, { [side]: OPINION_SIDES[side] }],
    point: () => [name, { [side]: "In their words" }],
    period: () => [`Reviews from ${period}`, OPINION_SIDES],
    discount: () => [`Discounted, because ${name}`, { opening: "How they begin" }],
    rival: () => [`Against ${theirs}`, { better: `For ${ours}`, worse: `For ${theirs}`, equal: "For neither" }],
  }[kind]();
}

const READING_QUOTES = "reading quotes";
const openQuotes = (topic) => look({ quotes: topic }, READING_QUOTES);
const closeQuotes = () => state.quotes && look({ quotes: null, repeatsLast: state.step === READING_QUOTES });

function drawQuotes() {
  const topic = state.quotes;
  if (!topic) return $("quotes").close();
  const [title, sides] = headings(topic);
  const order = sorted(Object.keys(sides), (side) => (side === topic.side ? 0 : 1));
  fill($("quotes-product"), labelOf(topic.product));
  fill($("quotes-title"), title);
  const product = page.products.get(topic.product);
  const at = topic.kind === "feature" ? placeOfFeature(topic.name) : -1;
  const reviews = (side) => product && at >= 0 && h("small", count(cellOf(product, at)[side], "review"));
  fill(
    $("quotes-body"),
    topic.kind === "point" && spreadOf(topic),
    order.map((side) => quoteColumn({ ...topic, side }, [sides[side], reviews(side)])),
  );
  if (!$("quotes").open) $("quotes").showModal();
  $("quotes-body").scrollTop = 0;
}

function quoteColumn({ product, kind, name, side }, title) {
  const [list, footer] = [h("div"), h("div")];
  const section = h(`section.${side}`, h("h3", title), list, footer);
  const source = (quote) => (kind === "rival" ? `From a review of ${cut(labelOf(quote.product), 36)}` : "");
  let busy = false;
  async function load() {
    if (busy) return;
    busy = true;
    try {
      const { total, quotes } = await page.source.quotes({ product, kind, name, side }, list.children.length);
      list.append(...quotes.map((quote) => quoteBlock(quote, source(quote))));
      const shown = list.children.length;
      section.hidden = !shown && side === "equal";
      fill(footer, shown ? showMore(shown, total ?? shown, load) : h("p.quiet", "Nothing to quote."));
    } catch (error) {
      fill(footer, h("p.problem", error.message));
    }
    busy = false;
  }
  load();
  return section;
}

$("quotes").addEventListener("click", ({ target }) => target === $("quotes") && closeQuotes());
$("quotes").addEventListener("cancel", closeQuotes);
$("quotes").addEventListener("close", () => $("quotes").open || closeQuotes());
$("quotes-close").addEventListener("click", closeQuotes);
