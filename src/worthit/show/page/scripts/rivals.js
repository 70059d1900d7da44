// Who beats whom. A drawing of hundreds of products is a tangle, so this is a league table of the most compared,
// and a list of contests that can be narrowed to any one product.

const LEAGUE = 8;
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
  const { contests } = page.data;
  reveal("rivals", contests.length > 0);
  const compared = new Map();
  for (const { product, rival, wins, losses, ties } of contests) {
    for (const id of [product, rival]) compared.set(id, (compared.get(id) ?? 0) + wins + losses + ties);
  }
  const ids = sorted([...compared.keys()], (id) => compared.get(id), true);
  const chosen = compared.has($("contender").value) ? $("contender").value : "";
  offer($("contender"), [["", "All products"], ...ids.map((id) => [id, cut(labelOf(id), 60)])], chosen);
  fill($("league"), league(ids.slice(0, LEAGUE)));
  drawContests();
}

function league(ids) {
  const records = new Map(ids.map((id) => [id, contestsOf(id).filter(({ rival }) => ids.includes(rival))]));
  const lead = (id) => records.get(id).reduce((sum, { wins, losses }) => sum + Math.sign(wins - losses), 0);
  const order = sorted(
    ids.filter((id) => records.get(id).length),
    lead,
    true,
  );
  const letter = (place) => String.fromCharCode(65 + place);
  const cell = (id, other) => {
    const contest = records.get(id).find(({ rival }) => rival === other);
    if (!contest) return h(id === other ? "td.self" : "td.unmet");
    const { wins, losses } = contest;
    const title = `${labelOf(id)}: won ${wins}, lost ${losses} against ${labelOf(other)}`;
    const lean = (1.3 * (wins - losses)) / (wins + losses + 2);
    return h(
      "td",
      { style: tint(lean) },
      cited(`${wins}–${losses}`, against(id, other), "", { title, "aria-label": title }),
    );
  };
  const head = [
    column("Wins–losses", ".name"),
    order.map((id, place) => h("th", { scope: "col", title: labelOf(id) }, letter(place))),
  ];
  const row = (id, place) =>
    h(
      "tr",
      h("th.name", { scope: "row" }, h("div.lettered", h("b", letter(place)), productLink(id))),
      order.map((other) => cell(id, other)),
    );
  return order.length > 2 && h("div.scroll", withArrowKeys(table(".heat.league", head, order.map(row))));
}

function drawContests() {
  const chosen = $("contender").value;
  const winnerFirst = (contest) => (contest.losses > contest.wins ? turned(contest) : contest);
  const contests = chosen ? contestsOf(chosen) : page.data.contests.map(winnerFirst);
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
