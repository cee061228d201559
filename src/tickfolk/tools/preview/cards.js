// The parts of a look's page: a card for each clip and program, and the sheet.

const REST_MS = 500; // before a clip that ends starts again
const FEW_STEPS = 24; // more may need a bar that scrolls

/** Plays a run: a list of steps, each [start in ms, clip, node of the graph, a pose for each heading, events]. */
class Card {
  constructor(art, key, entry, zoom, rest) {
    Object.assign(this, { art, key, zoom, run: entry.run, period: entry.run.length + rest, time: 0, step: -1, views: [] });
    this.bounds = art.bounds([...new Set(this.run.steps.flatMap((step) => step[3]))].map((pose) => art.look.poses[pose]));
    this.slider = Object.assign(element("input"), { type: "range", max: this.run.steps.length - 1, ariaLabel: `Step of ${entry.name}` });
    keyed(this.slider, "slider").oninput = () => this.scrub(+this.slider.value);
    this.status = element("div", "status");
    this.node = keyed(element("section", "card"), key);
    this.node.dataset.name = entry.name;
  }

  view(facing, label) {
    const view = { facing, canvas: this.art.canvas(this.bounds, this.zoom), number: element("output") };
    this.views.push(view);
    return element("figure", "", view.canvas, element("figcaption", "", element("span", "", label), view.number));
  }

  advance(ms) {
    this.time = (this.time + ms) % this.period;
    const step = this.due();
    if (step !== this.step) this.show(step);
  }

  /** Out of sight, only the clock goes on, so this may be ahead of `step`. */
  due() {
    return this.run.steps.findLastIndex(([start]) => start <= this.time);
  }

  /** What another card needs to go on from here. */
  state() {
    return { time: this.time, step: this.due(), ...this.choices };
  }

  /** In a pause the step is kept, even if the clip's times have changed. */
  resume({ time = 0, step = 0 }) {
    this.time = time % this.period;
    step = Math.min(step, this.run.steps.length - 1);
    if (!settings.playing && this.due() !== step) this.time = this.run.steps[step][0];
    this.advance(0);
    return this;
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
    const [, clip, node, poses, events] = this.run.steps[step];
    for (const { facing, canvas, number } of this.views) {
      const pose = this.art.look.poses[poses[facing]];
      this.art.draw(canvas, pose, this.bounds, this.zoom);
      number.value = pose[0] + (pose[1] ? "m" : "");
    }
    this.cells?.[this.step]?.classList.remove("now");
    this.cells?.[step].classList.add("now");
    if (this.cells?.length > FEW_STEPS) {
      const { offsetTop, offsetHeight, parentNode: bar } = this.cells[step];
      bar.scrollTop = Math.min(offsetTop, Math.max(bar.scrollTop, offsetTop + offsetHeight - bar.clientHeight));
    }
    this.light?.(node);
    this.slider.value = this.step = step;
    const what = node === null ? `step ${step}` : clip;
    this.status.textContent = [what, this.timeOf(step), ...events].join("   ");
  }
}

function clipCard(art, clip, zoom, findings, before) {
  const key = `clip ${clip.name}`;
  const card = new Card(art, key, clip, zoom, clip.passes ? REST_MS : 0), { steps, labels } = clip.run;
  card.cells = steps.map(([, , , poses, events], step) => {
    const number = art.look.poses[poses[0]][0];
    const cell = element("span", events.length ? "marked" : "", `${number}`);
    cell.style.setProperty("--share", card.lengthOf(step) / clip.run.length);
    cell.title = [`frame ${number}`, card.timeOf(step), ...events].join(", ");
    cell.onclick = () => card.scrub(step);
    return cell;
  });
  const bar = element("div", "steps");
  for (const cell of card.cells) bar.append(cell);
  bar.style.setProperty("--digits", card.cells.reduce((most, cell) => Math.max(most, cell.textContent.length), 1));
  const facts = [
    counted(steps.length, "step"),
    clip.run.holds ? "holds" : duration(clip.run.length),
    ["loop", "once"][clip.passes] ?? `${clip.passes} passes`,
    clip.direction !== "forward" && clip.direction,
    { stage: "timed by stage", stretch: "stretched over a state" }[clip.timing],
  ];
  card.node.append(
    element("div", "facts", element("h3", "", clip.name), ...facts.filter(Boolean).map((fact) => tag(fact)), ...clip.events.map((name) => tag(name, "event"))),
    keyed(element("div", "views", ...labels.map((label, facing) => card.view(facing, label))), "views"),
    ...(steps.length > 1 ? [element("div", "track", bar, card.slider, card.status)] : []),
    ...findings.map(findingOf),
  );
  return card.resume(before(key));
}

function programCard(art, program, zoom, before) {
  const key = `program ${program.name}`, { heading = 90, cases } = before(key);
  const card = new Card(art, key, program, zoom, 0), { headings, labels } = program.run;
  card.choices = { heading, cases: { ...cases } };
  const programs = new Map(art.look.programs.map((each) => [each.name, each]));
  const [graph, light] = graphOf(program.graph, programs, card.choices.cases), away = headings.map((each) => Math.abs(each - heading));
  const facing = away.indexOf(Math.min(...away)), figure = card.view(facing, "frame");
  if (labels.length > 1) {
    figure.append(keyed(choiceOf("Facing", labels, facing, (chosen) => {
      [card.views[0].facing, card.choices.heading] = [chosen, headings[chosen]];
      card.show(card.step);
    }), "facing"));
  }
  card.light = light;
  card.node.append(
    element("div", "facts", element("h3", "", program.name), tag(`a run of ${duration(program.run.length)}`)),
    element("div", "beside", figure, graph),
    element("div", "track", card.slider, card.status),
  );
  return card.resume(before(key));
}

/** Each frame is drawn only when it scrolls into sight, since a look may have thousands. */
function sheetOf(art, zoom) {
  const { frames, shadows } = art.look, unused = new Set(art.look.unused);
  const poses = frames.map((frame, number) => [number, false, ...frame.hotspot]), bounds = art.bounds(poses);
  const inSight = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      const number = target.dataset.frame;
      inSight.unobserve(target);
      art.draw(target, poses[shadows[number] ?? number], bounds, zoom, number in shadows);
    }
  }, { rootMargin: "300px" });
  const sheet = element("div", "sheet");
  for (const number of frames.keys()) {
    const [sort, remark] = number in shadows ? ["shadow", `, the shadow of ${shadows[number]}`] : unused.has(number) ? ["unused", ", in no clip"] : ["", ""];
    const canvas = art.canvas(bounds, zoom), figure = keyed(element("figure", sort, canvas, `${number}`), `frame ${number}`);
    if (number in shadows && !(number - 1 in shadows)) sheet.append(element("p", "", `From ${number} on, the shadows of the frames from ${shadows[number]} on:`));
    canvas.dataset.frame = number;
    figure.title = `frame ${number}${remark}`;
    inSight.observe(canvas);
    sheet.append(figure);
  }
  return sheet;
}
