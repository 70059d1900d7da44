// Who beats whom. A drawing of hundreds of products is a tangle, so this is a league table of the most compared,
// and a list of contests that can be narrowed to any one product.

const CONTESTS = 8;
const EVERY_CONTENDER = { id: "", label: "All products" };

const turned = ({ product, rival, wins, losses, ties }) => ({
  product: rival,
  rival: product,
  wins: losses,
  losses: wins,
  ties,
});
const contestsOf = (id) =>
  page.data.contests
    .filter(({ product, rival }) => product === id || rival === id)
    .map((contest) => (contest.product === id ? contest : turned(contest)));

const contenders = () => page.data.contenders.map((id) => page.products.get(id) ?? { id, label: labelOf(id) });
const showContender = picker(
  $("contender"),
  () => [EVERY_CONTENDER, ...contenders()],
  (contender) => look({ contender }),
);

function drawRivals() {
  const { league, sections } = page.data;
  if (!sections.rivals) return;
  const chosen = !page.printing && page.data.contenders.includes(state.contender) ? state.contender : "";
  showContender(chosen ? labelOf(chosen) : EVERY_CONTENDER.label);
  fill($("league"), sections.league && league.length > 0 && leagueTable(league));
  drawContests(chosen ? contestsOf(chosen) : page.data.contests);
}

function leagueTable(league) {
  const order = league.map(({ product }) => product);
  const letter = (place) => String.fromCharCode("A".charCodeAt(0) + place);
  const cell = (id, other, contest) => {
    if (!contest) return h(id === other ? "td.self" : "td.unmet");
    const { wins, losses, lead } = contest;
    const title = `${labelOf(id)}: won ${wins}, lost ${losses} against ${labelOf(other)}`;
    return h(
      "td",
      { style: tint(lead, ["bad", "good"]) },
      cited(`${wins}–${losses}`, against(id, other), "", { title, "aria-label": title }),
    );
  };
  const head = [
    column("Wins–losses", ".name"),
    order.map((id, place) => h("th", { scope: "col", title: labelOf(id) }, letter(place))),
  ];
  const row = ({ product: id, cells }, place) =>
    h(
      "tr",
      h("th.name", { scope: "row" }, h("div.lettered", h("b", letter(place)), productLink(id))),
      cells.map((contest, at) => cell(id, order[at], contest)),
    );
  return h("div.scroll", withArrowKeys(table(".heat.league", head, league.map(row))));
}

function drawContests(contests) {
  const shown = contests.slice(0, rowsOf("contests", CONTESTS));
  const most = Math.max(...shown.flatMap(({ wins, losses }) => [wins, losses]));
  const line = ({ product, rival, wins, losses }) =>
    h(
      "li",
      productLink(product),
      cited(whole(wins), against(product, rival, "better")),
      balanceBar(wins, losses, most, ".duel"),
      cited(whole(losses), against(product, rival, "worse")),
      productLink(rival),
    );
  fill(
    $("contests"),
    h("ul.contests", shown.map(line)),
    moreRows("contests", shown.length, contests.length, 3 * CONTESTS),
  );
}
