// Who beats whom. A drawing of hundreds of products is a tangle, so this is a league table of the most compared,
// and a list of contests that can be narrowed to any one product.

let contestRows = 8;

const turned = ({ product, rival, wins, losses, ties }) => ({
  product: rival,
  rival: product,
  wins: losses,
  losses: wins,
  ties,
});
const contestsOf = (id) =>
  page.data.contests.flatMap((contest) =>
    contest.product === id ? [contest] : contest.rival === id ? [turned(contest)] : [],
  );

function drawRivals() {
  const { contests, contenders, league } = page.data;
  reveal("rivals", contests.length > 0);
  const chosen = contenders.includes($("contender").value) ? $("contender").value : "";
  offer($("contender"), [["", "All products"], ...contenders.map((id) => [id, labelOf(id)])], chosen);
  fill($("league"), league.length > 0 && leagueTable(league));
  drawContests();
}

function leagueTable(league) {
  const order = league.map(({ product }) => product);
  const letter = (place) => String.fromCharCode(65 + place);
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

function drawContests() {
  const chosen = $("contender").value;
  const contests = chosen ? contestsOf(chosen) : page.data.contests;
  const shown = contests.slice(0, contestRows);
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
  const more = () => ((contestRows += 24), drawContests());
  fill($("contests"), h("ul.contests", shown.map(line)), showMore(contestRows, contests.length, more));
}

$("contender").addEventListener("change", drawContests);
