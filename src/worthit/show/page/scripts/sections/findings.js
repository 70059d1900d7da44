// A product's summary and findings, and what opens beside a finding's quotes.

const FINDINGS = 6; // under each heading, until more are asked for
const LEAST_FULL_BAR = 0.15; // a share; one review among thirty must not fill a bar
const SHORT_LABEL = 24; // characters that fit beside a bar

let findingsShown = {}; // {product, found}

async function drawFindings() {
  const product = openedProduct();
  // Those in hand are drawn at once, as printing can't wait for an answer.
  if (findingsShown.product === product.id) showFindings(product, findingsShown.found);
  else {
    findingsShown = {};
    fill($("findings"), h("p.summary.quiet", { "aria-busy": "true" }, "Reading its reviews…"));
    fillOrHide($("costly"));
  }
  const asked = page.source.findings(product.id).then(
    (found) => {
      const isStale = !page.data || openedProduct() !== product;
      if (isStale || same(findingsShown, { product: product.id, found })) return;
      findingsShown = { product: product.id, found };
      showFindings(product, found);
    },
    ({ message }) =>
      fill($("findings"), h("p.summary.problem", message, " ", button(".link", "Try again", drawFindings))),
  );
  if (!page.source.isSlow) await asked;
}

function showFindings({ id }, found) {
  fillOrHide(
    $("costly"),
    found?.fix_first.map(({ text, why }) =>
      h("li", h("strong", cited(text, onFinding(id, text, "negative"))), `: ${why}`),
    ),
  );
  if (!found) return fill($("findings"), h("p.summary.quiet", "It has too few reviews for findings in this report."));
  const all = found.sections.flatMap(({ findings }) => findings);
  const most = Math.max(...all.flatMap(({ share, others }) => [share, others ?? 0]));
  const section = ({ heading, findings }) => {
    const [list, isHazards] = [`${heading} of ${id}`, findings[0].hazard];
    const shown = isHazards ? findings : findings.slice(0, rowsOf(list, FINDINGS));
    const rows = shown.map((finding) => h("li", findingBar(id, finding, most)));
    return h(
      isHazards ? "section.hazards" : "section",
      h("h4", heading),
      h("ul", rows),
      moreRows(list, shown.length, findings.length, 2 * FINDINGS),
    );
  };
  fill(
    $("findings"),
    h("p.summary", found.summary),
    all.length > 0 && [
      h(
        "p.row.on-screen",
        button("", "Copy the summary", ({ target }) => copySummary(target, labelOf(id)), { "data-key": "copy" }),
        button("", "Download the findings", () => page.source.saveFindings(id), { "data-key": "save" }),
      ),
      h("div.findings", found.sections.map(section)),
      h("p.note", found.legend, h("span.on-screen", " A finding opens its quotes.")),
    ],
  );
}

const shareBar = (share, most, spec = "") => h(`span.bar${spec}`, { style: `--share:${share / (most || 1)}` });

function findingBar(product, finding, most) {
  const { text, side, hazard, share, others, notes } = finding;
  const parts = [
    h("b", hazard && [h("span.hazard", "Hazard"), " "], text),
    [shareBar(share, most), h("span", finding.figures)],
    others != null && [shareBar(others, most, ".others"), h("small", finding.others_figure)],
    notes.length > 0 && h("small.finding-notes", notes.join(" · ")),
  ];
  const open = () => openQuotes(onFinding(product, text, side));
  return button(`.finding.${side}`, parts, open, { "aria-haspopup": "dialog", "data-key": `${side} ${text}` });
}

/** Where the clipboard is closed to the page, as on another computer's address, the text is selected for the user. */
async function copySummary(target, label) {
  const summary = $("findings").querySelector(".summary");
  try {
    await navigator.clipboard.writeText(`${label}. ${summary.textContent}`);
    target.textContent = "Copied";
  } catch {
    getSelection().selectAllChildren(summary);
    target.textContent = document.execCommand("copy") ? "Copied" : "Selected, ready to copy";
  }
  setTimeout(() => (target.textContent = "Copy the summary"), 3000);
}

/** A finding's share in each period, and in each variant or version. On a phone they start folded above the quotes. */
function spreadOf({ product, name, side }) {
  const section = h(`section.spread.${side}`);
  page.source.findings(product).then((found) => {
    const finding = found?.sections.flatMap(({ findings }) => findings).find((f) => f.text === name && f.side === side);
    if (!finding) return section.remove();
    const way = ({ column, groups }, at) => {
      if (!finding.counts[at].some(Boolean)) return null;
      const shares = groups.map(({ reviews }, place) => finding.counts[at][place] / reviews);
      const line = ({ label, reviews }, place) =>
        h(
          "li",
          h("span", label),
          shareBar(shares[place], Math.max(...shares, LEAST_FULL_BAR)),
          h("small", `${whole(finding.counts[at][place])} of ${whole(reviews)}`),
        );
      const heading = column ? `By ${column.replaceAll("_", " ")}` : "Over time";
      const list = groups.some(({ label }) => label.length > SHORT_LABEL) ? "ul.long-labels" : "ul";
      return h("details", { open: !isNarrow() }, h("summary", heading), h(list, groups.map(line)));
    };
    fill(
      section,
      h("h3", finding.figures, h("small", finding.others_figure)),
      finding.notes.map((note) => h("p", `${capital(note)}.`)),
      found.ways.map(way),
      found.ways.every(({ column }) => column) && h("p.quiet", "Its course over time takes more dated reviews."),
    );
  });
  return section;
}
