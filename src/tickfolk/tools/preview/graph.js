// A program as a graph: a column for each remove from the start, and the odds on each arrow.

const NODE = { width: 132, height: 36, across: 210, down: 46, top: 34 };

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
  const nodes = graph.map((node) => ({ ...node })), columns = [];
  for (const node of nodes) (columns[node.column] ??= []).push(node);
  const tallest = Math.max(...columns.map((column) => column.length));
  for (const node of nodes) {
    const column = columns[node.column];
    node.x = 2 + node.column * NODE.across;
    node.y = NODE.top + ((tallest - column.length) / 2 + column.indexOf(node)) * NODE.down;
  }
  const width = (columns.length - 1) * NODE.across + NODE.width + 44, height = NODE.top + tallest * NODE.down + 20;
  const svg = shape("svg", { width, height, viewBox: `0 0 ${width} ${height}`, role: "img" });
  for (const node of nodes) {
    for (const [to, odds] of node.next) svg.append(...arrow(node, nodes[to], `${+(100 * odds).toFixed(1)}%`));
  }
  for (const node of nodes) {
    const x = node.x + NODE.width / 2, short = (words, most) => (words.length > most ? `${words.slice(0, most - 1)}…` : words);
    node.shape = shape(
      "g", { class: node.clip === null ? "program" : "clip" },
      shape("title", {}, `${node.name}: ${node.detail}`),
      shape("rect", { x: node.x, y: node.y, width: NODE.width, height: NODE.height, rx: node.clip === null ? 8 : 18 }),
      shape("text", { x, y: node.y + 15 }, short(node.name, 18)),
      shape("text", { x, y: node.y + 29, class: "small" }, short(node.detail, 22)),
    );
    svg.append(node.shape);
  }
  const light = (clip, program) => {
    const own = nodes.filter((node) => node.program === program);
    const lit = own.find((node) => node.clip === clip) ?? own.find((node) => node.clip === null);
    for (const node of nodes) node.shape.classList.toggle("now", node === lit);
  };
  return [svg, light];
}

function arrow(from, to, odds) {
  const { width, height } = NODE, middle = height / 2;
  const drawn = (line, className, [x, y, turn], [labelX, labelY]) => [
    shape("path", { d: line, class: className }),
    shape("path", { d: "M0 0l-7 -3.5v7z", class: "head", transform: `translate(${x} ${y}) rotate(${turn})` }),
    shape("text", { x: labelX, y: labelY, class: "small" }, odds),
  ];
  const [x0, y0, x1, y1] = [from.x + width, from.y + middle, to.x, to.y + middle];
  if (from === to && from.column === 0) {
    const x = from.x + width / 2;
    return drawn(`M${x - 14} ${from.y}c0 -24 28 -24 28 0`, "", [x + 14, from.y, 80], [x, from.y - 22]);
  }
  if (to.column > from.column) {
    return drawn(`M${x0} ${y0}C${x0 + 26} ${y0} ${x1 - 56} ${y1} ${x1 - 30} ${y1}H${x1}`, "", [x1, y1, 0], [x1 - 22, y1 - 6]);
  }
  if (to.column === from.column) {
    const line = `M${x0} ${y0 - 8}C${x0 + 24} ${y0 - 8} ${x0 + 24} ${y1 + 8} ${x0} ${y1 + 8}`;
    return drawn(line, "back", [x0, y1 + 8, 180], [x0 + 24, y0 - 10]);
  }
  const x = to.x + width / 2, below = Math.max(from.y, to.y) + height + 22;
  const line = `M${from.x} ${y0 + 8}C${from.x - 50} ${y0 + 8} ${x} ${below} ${x} ${to.y + height}`;
  return drawn(line, "back", [x, to.y + height, -90], [from.x - 22, y0 + 22]);
}
