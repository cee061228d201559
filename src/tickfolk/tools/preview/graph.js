// A program as a tree, with the odds on each arrow. It is made of ordinary boxes, so it reflows and never shrinks.

/** Returns the tree, and a function that lights one of its nodes. `chosen` keeps the case shown for each node. */
function graphOf(graph, programs, chosen) {
  const boxes = [];
  const branch = (number, ...before) => {
    const { sort, name, detail, next, inner } = graph[number];
    const box = (boxes[number] = element("div", `node ${sort}`, element("b", "", name), element("small", "", detail)));
    const shares = next.map(() => element("span", "odds")), cases = sort === "program" ? programs.get(name).cases : [];
    const showCase = (which) => shares.forEach((share, i) => {
      share.textContent = cases[which][1][i] ?? "100%";
      share.closest("li").classList.toggle("barred", share.textContent === "0%");
    });
    const picks = next.length ? [element("ul", "", ...next.map((to, i) => element("li", "", branch(to, shares[i]))))] : [];
    const shown = Math.max(cases.findIndex(([when]) => when === chosen[number]), 0);
    if (cases.length > 1) {
      const choice = choiceOf(`Odds of ${name}`, cases.map(([when]) => `odds ${when}`), shown, (which) => {
        chosen[number] = cases[which][0];
        showCase(which);
      });
      box.append(element("small", "wary", "no pick repeats"), keyed(choice, `odds ${number}`));
    }
    if (inner) box.append(element("div", "inner", branch(inner)));
    showCase(shown);
    return element("div", "branch", ...before, box, ...picks);
  };
  const tree = keyed(element("div", "graph", branch(0)), "graph");
  return [tree, (lit) => boxes.forEach((box, number) => box.classList.toggle("now", number === lit))];
}

function fitGraphs() {
  const graphs = [...document.querySelectorAll(".graph")];
  for (const graph of graphs) graph.classList.remove("listed");
  for (const graph of graphs.filter((one) => one.scrollWidth > one.clientWidth)) graph.classList.add("listed");
}
