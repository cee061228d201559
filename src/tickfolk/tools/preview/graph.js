// A program as a graph: a column for each remove from the start, and the odds on each arrow.

const NODE = { width: 132, height: 36, across: 210, down: 42 };

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function duration(ms) {
  return ms < 1000 ? `${+ms.toFixed(1)} ms` : `${+(ms / 1000).toFixed(2)} s`;
}

/** Returns the picture, and a function that lights the node of a step. */
function graphOf(graph) {
  const nodes = graph.map((node) => ({ ...node }));
  let rows = 0, columns = 0;
  const place = (node, column) => {
    const ys = node.next.map(([to]) => place(nodes[to], column + 1));
    columns = Math.max(columns, column);
    node.x = 2 + column * NODE.across;
    return (node.y = ys.length ? (ys[0] + ys.at(-1)) / 2 : 2 + rows++ * NODE.down);
  };
  place(nodes[0], 0);
  const width = columns * NODE.across + NODE.width + 4, height = rows * NODE.down;
  const svg = shape("svg", { width, height, viewBox: `0 0 ${width} ${height}`, role: "img" });
  const short = (words, most) => (words.length > most ? `${words.slice(0, most - 1)}…` : words);
  for (const node of nodes) {
    const x = node.x + NODE.width / 2;
    node.shape = shape(
      "g", { class: node.sort },
      shape("title", {}, `${node.name}: ${node.detail}`),
      shape("rect", { x: node.x, y: node.y, width: NODE.width, height: NODE.height, rx: node.sort === "clip" ? 18 : 8 }),
      shape("text", { x, y: node.y + 15 }, short(node.name, 18)),
      shape("text", { x, y: node.y + 29, class: "small" }, short(node.detail, 22)),
    );
    svg.append(...node.next.flatMap(([to, odds]) => arrow(node, nodes[to], odds)), node.shape);
  }
  const light = (clip, program) => {
    const own = nodes.filter((node) => node.program === program);
    const lit = own.find((node) => node.sort === "clip" && node.name === clip) ?? own.find((node) => node.sort === "program");
    for (const node of nodes) node.shape.classList.toggle("now", node === lit);
  };
  return [svg, light];
}

function arrow(from, to, odds) {
  const [x0, y0, x1, y1] = [from.x + NODE.width, from.y + NODE.height / 2, to.x, to.y + NODE.height / 2];
  return [
    shape("path", { d: `M${x0} ${y0}C${x0 + 20} ${y0} ${x1 - 60} ${y1} ${x1 - 40} ${y1}H${x1}` }),
    shape("path", { d: `M${x1} ${y1}l-7 -3.5v7z`, class: "head" }),
    shape("text", { x: x1 - 22, y: y1 - 6, class: "small" }, `${+(100 * odds).toFixed(1)}%`),
  ];
}
