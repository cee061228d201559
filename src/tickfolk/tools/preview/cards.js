// The parts of a look's page: a card for each clip and program, and the sheet.

const REST_MS = 500; // before a clip that ends starts again
const NUMBERED_STEPS = 40; // more than these leave no room for their numbers

const tag = (words, className = "") => element("span", `tag ${className}`, words);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function findingOf({ severity, code, message, file, line }) {
  const place = file ? [element("code", "", line ? `${file}:${line}` : file)] : [];
  return element("div", `finding ${severity}`, element("b", "", `${severity} ${code}`), message, ...place);
}

/** Plays a run: a list of steps, each [start in ms, clip, program, a pose for each heading, events]. */
class Card {
  constructor(art, entry, zoom, rest) {
    Object.assign(this, { art, zoom, run: entry.run, period: entry.run.length + rest, time: 0, step: -1, views: [] });
    this.bounds = art.bounds([...new Set(this.run.steps.flatMap((step) => step[3]))].map((pose) => art.look.poses[pose]));
    this.slider = Object.assign(element("input"), { type: "range", max: this.run.steps.length - 1, ariaLabel: `Step of ${entry.name}` });
    this.slider.oninput = () => this.scrub(+this.slider.value);
    this.status = element("div", "status");
    this.node = element("section", "card");
    this.node.dataset.name = entry.name;
  }

  view(facing, label) {
    const view = { facing, canvas: this.art.canvas(this.bounds, this.zoom), number: element("output") };
    this.views.push(view);
    return element("figure", "", view.canvas, element("figcaption", "", element("span", "", label), view.number));
  }

  advance(ms) {
    this.time = (this.time + ms) % this.period;
    const step = this.run.steps.findLastIndex(([start]) => start <= this.time);
    if (step !== this.step) this.show(step);
  }

  scrub(step) {
    setPlaying(false);
    step = (step + this.run.steps.length) % this.run.steps.length;
    this.time = this.run.steps[step][0];
    this.show(step);
  }

  lengthOf(step) {
    return (this.run.steps[step + 1]?.[0] ?? this.run.length) - this.run.steps[step][0];
  }

  timeOf(step) {
    return this.run.holds && step === this.run.steps.length - 1 ? "holds" : duration(this.lengthOf(step));
  }

  show(step) {
    const [, clip, program, poses, events] = this.run.steps[step];
    for (const { facing, canvas, number } of this.views) {
      const pose = this.art.look.poses[poses[facing]];
      this.art.draw(canvas, pose, this.bounds, this.zoom);
      number.value = pose[0] + (pose[1] ? "m" : "");
    }
    this.cells?.[this.step]?.classList.remove("now");
    this.cells?.[step].classList.add("now");
    this.light?.(clip, program);
    this.slider.value = this.step = step;
    const what = program === null ? `step ${step}` : clip;
    this.status.textContent = [what, this.timeOf(step), ...events].join("   ");
  }
}

function clipCard(art, clip, zoom, findings) {
  const card = new Card(art, clip, zoom, clip.passes ? REST_MS : 0), { steps, labels } = clip.run;
  card.cells = steps.map(([, , , poses, events], step) => {
    const number = art.look.poses[poses[0]][0];
    const cell = element("span", events.length ? "marked" : "", steps.length > NUMBERED_STEPS ? "" : `${number}`);
    cell.style.flexGrow = card.lengthOf(step);
    cell.title = [`frame ${number}`, card.timeOf(step), ...events].join(", ");
    cell.onclick = () => card.scrub(step);
    return cell;
  });
  const facts = [
    counted(steps.length, "step"),
    clip.run.holds ? "holds" : duration(clip.run.length),
    ["loop", "once"][clip.passes] ?? `${clip.passes} passes`,
    clip.direction !== "forward" && clip.direction,
    { stage: "timed by stage", stretch: "stretched over a state" }[clip.timing],
  ];
  card.node.append(
    element("div", "facts", element("h3", "", clip.name), ...facts.filter(Boolean).map((fact) => tag(fact)), ...clip.events.map((name) => tag(name, "event"))),
    element("div", "views", ...labels.map((label, facing) => card.view(facing, label))),
    ...(steps.length > 1 ? [element("div", "track", element("div", "steps", ...card.cells), card.slider, card.status)] : []),
    ...findings.map(findingOf),
  );
  return card;
}

function programCard(art, program, zoom) {
  const card = new Card(art, program, zoom, 0), { headings, labels } = program.run;
  const [graph, light] = graphOf(program.graph), away = headings.map((heading) => Math.abs(heading - 90));
  const facing = away.indexOf(Math.min(...away)), figure = card.view(facing, "frame");
  if (labels.length > 1) {
    const choice = element("select", "", ...labels.map((label, i) => new Option(label, i, false, i === facing)));
    choice.ariaLabel = "Facing";
    choice.onchange = () => {
      card.views[0].facing = +choice.value;
      card.show(card.step);
    };
    figure.append(choice);
  }
  card.light = light;
  card.node.append(
    element("div", "facts", element("h3", "", program.name), tag(`a run of ${duration(program.run.length)}`)),
    element("div", "beside", figure, graph),
    element("div", "track", card.slider, card.status),
  );
  return card;
}

/** Each frame is drawn only when it scrolls into sight, since a look may have thousands. */
function sheetOf(art, zoom) {
  const unused = new Set(art.look.unused), poses = art.look.frames.map((frame, number) => [number, false, ...frame.hotspot]);
  const bounds = art.bounds(poses);
  const inSight = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      inSight.unobserve(target);
      art.draw(target, poses[target.dataset.frame], bounds, zoom);
    }
  }, { rootMargin: "300px" });
  const figures = poses.map(([number]) => {
    const canvas = art.canvas(bounds, zoom), figure = element("figure", unused.has(number) ? "unused" : "", canvas, `${number}`);
    canvas.dataset.frame = number;
    figure.title = `frame ${number}${unused.has(number) ? ", in no clip" : ""}`;
    inSight.observe(canvas);
    return figure;
  });
  const sheet = element("div", "sheet");
  for (const figure of figures) sheet.append(figure);
  return sheet;
}
