// The list of looks, the controls and the clock.

const POLL_MS = 100;
const COMFORTABLE = 128; // small art is enlarged up to about this many pixels
const CHECKS = "repeating-conic-gradient(#c9ccd2 0 25%, #eceef1 0 50%) 0 0 / 16px 16px";
const byId = (id) => document.getElementById(id);
const main = document.querySelector("main");
let index, records, cards = [], art = null, asked = 0, inSight = null;

const concerning = (look) => index.findings.flatMap((finding) =>
  finding.looks.filter(([key]) => key === look.key).map(([, clips]) => ({ ...finding, clips })));

function setPlaying(playing) {
  settings.playing = playing;
  byId("play").textContent = playing ? "Pause" : "Play";
}

function alarm(message, kept) {
  const node = findingOf({ severity: "error", code: kept ? "(the last good look shows)" : "", message });
  node.classList.add("alarm");
  node.role = "alert";
  return node;
}

async function showLook() {
  const number = Math.max(index.looks.findIndex((look) => look.key === settings.look), 0), listed = index.looks[number];
  const turn = ++asked;
  const record = records[number]?.textContent ?? "null";
  if (art?.record !== record) {
    const look = JSON.parse(record), loaded = look && await Art.of(look);
    if (turn !== asked) return;
    if (art?.key !== listed?.key) cards = [];
    art = loaded && Object.assign(loaded, { record, key: listed.key });
  }
  byId("looks").childNodes.forEach((button, i) => (button.ariaCurrent = i === number));
  byId("teams").hidden = !art?.team;
  for (const name of ["points", "boxes"]) byId(name).parentNode.hidden = !art?.look[name].length;
  document.body.style.setProperty("--ground", settings.ground === "checks" ? CHECKS : settings.ground);
  const error = index.error ?? listed?.error, findings = listed ? concerning(listed) : [];
  main.replaceChildren(...(error ? [alarm(error, art)] : []), element("h1", "", listed?.name ?? index.title));
  if (art) fill(art.look, findings.filter((finding) => !error?.includes(finding.message)));
  const others = index.findings.filter((finding) => !finding.looks.some(([key]) => key === listed?.key));
  if (others.length) {
    const summary = element("summary", "", `${counted(others.length, "finding")} elsewhere in ${index.title}`);
    main.append(element("details", "", summary, ...others.map(findingOf)));
  }
}

function fill(look, findings) {
  const side = look.frames.reduce((most, { body }) => Math.max(most, body?.[2] ?? 0, body?.[3] ?? 0), 1);
  const zoom = +settings.zoom || Math.max(1, Math.min(Math.floor(COMFORTABLE / side), 4)), before = cards;
  const clips = look.clips.map((clip) => clipCard(art, clip, zoom, findings.filter((f) => f.clips.includes(clip.name))));
  const programs = look.programs.map((program) => programCard(art, program, zoom));
  const marks = [["point", look.points], ["box", look.boxes]].flatMap(([sort, names]) => names.map((name) =>
    Object.assign(tag(`${sort} ${name}`), { style: `color: ${art.colorOf(name)}` })));
  const notes = look.notes.filter((note) => !findings.some((finding) => finding.message === note));
  const section = (title, some) => (some.length ? [element("h2", "", title), element("div", "cards", ...some.map((card) => card.node))] : []);
  main.append(
    element("div", "facts", tag(counted(look.frames.length, "frame")), tag(look.size.join(" × ")), tag(counted(clips.length, "clip")), ...marks,
      ...Object.entries(look.actions).map(([action, name]) => tag(`${action} → ${name}`))),
    ...findings.filter((finding) => !finding.clips.length).map(findingOf),
    ...notes.map((message) => findingOf({ severity: "note", code: "assumed", message })),
    ...section("Clips", clips),
    ...section("Programs", programs),
    element("h2", "", `Sheet: ${look.unused.length ? counted(look.unused.length, "unused frame") : "every frame is used"}`),
    sheetOf(art, Math.min(Math.ceil(zoom / 2), (2 * COMFORTABLE) / side)),
  );
  cards = [...clips, ...programs];
  inSight?.disconnect();
  inSight = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) target.inSight = isIntersecting;
  });
  cards.forEach((card, i) => {
    card.advance(before[i]?.time ?? 0);
    inSight.observe(card.node);
  });
}

function listLooks() {
  document.querySelector("nav").hidden = index.looks.length < 2;
  byId("looks").replaceChildren();
  for (const look of index.looks) {
    const faults = concerning(look).filter((finding) => finding.severity !== "note");
    const tone = look.error || faults.some((finding) => finding.severity === "error") ? "error" : "warning";
    const button = element("button", "", Object.assign(element("img"), { alt: "" }, look.picture && { src: look.picture }), element("span", "name", look.name));
    if (faults.length || look.error) button.append(tag(`${faults.length || 1}`, tone));
    button.onclick = () => {
      settings.look = look.key;
      showLook().then(() => scrollTo(0, 0));
    };
    byId("looks").append(button);
  }
}

function search() {
  const words = settings.search.toLowerCase().split(/\s+/);
  index.looks.forEach((look, i) => {
    const text = [look.key, look.name, ...look.clips].join(" ").toLowerCase();
    byId("looks").children[i].hidden = !words.every((word) => text.includes(word));
  });
}

function bindControls() {
  for (const name of Object.keys(settings).filter(byId)) {
    const control = byId(name), property = control.type === "checkbox" ? "checked" : "value";
    control[property] = settings[name];
    control.oninput = () => {
      settings[name] = control[property];
      if (name === "team") settings.dyed = byId("dyed").checked = true;
      if (name === "search") search();
      else if (name !== "speed") showLook();
    };
  }
  const stepAll = (by) => cards.forEach((card) => card.scrub(card.step + by));
  const keys = { " ": () => setPlaying(!settings.playing), ArrowLeft: () => stepAll(-1), ArrowRight: () => stepAll(1) };
  [byId("play").onclick, byId("back").onclick, byId("forward").onclick] = Object.values(keys);
  onkeydown = (event) => {
    const taken = event.target.matches(event.key === " " ? "input:not([type=range]), select, button, summary" : "input, select");
    if (taken || event.altKey || event.metaKey || !keys[event.key]) return;
    event.preventDefault();
    keys[event.key]();
  };
  setPlaying(settings.playing);
}

function tick(last, now) {
  const ms = settings.playing ? Math.min(now - last, 250) * settings.speed : 0;
  for (const card of cards) {
    if (card.node.inSight) card.advance(ms);
    else card.time = (card.time + ms) % card.period;
  }
  requestAnimationFrame((next) => tick(now, next));
}

/** Takes the looks from this page, or from a newer copy of it. The settings, the place and the clocks stay. */
async function showPage(page) {
  const [first, ...rest] = page.querySelectorAll('script[type="application/json"]');
  [index, records] = [JSON.parse(first.textContent), rest];
  listLooks();
  search();
  await showLook();
}

async function watch() {
  const ask = (address) => fetch(address).then((answer) => answer.text()).catch(() => null);
  const version = await ask("version"), page = version && version !== index.version && await ask("/");
  Object.assign(byId("live"), { hidden: false, className: version ? "" : "lost", textContent: version ? "watching" : "stopped" });
  if (page) await showPage(new DOMParser().parseFromString(page, "text/html"));
  setTimeout(watch, version ? POLL_MS : 10 * POLL_MS);
}

bindControls();
showPage(document).then(() => {
  requestAnimationFrame((now) => tick(now, now));
  if (index.version) watch();
});
