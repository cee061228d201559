// The page of a look, the controls and the clock.

const POLL_MS = 100;
const COMFORTABLE = 128; // small art is enlarged up to about this many pixels
const CHECKS = "repeating-conic-gradient(#c9ccd2 0 25%, #eceef1 0 50%) 0 0 / 16px 16px";
const byId = (id) => document.getElementById(id);
const main = document.querySelector("main");
let index, records, cards = [], art = null, asked = 0, inSight = null;
let shownKey = null;
const visits = new Map(); // by look: its place and the state of its cards, when it last showed

const concerning = (look) => index.findings.flatMap((finding) =>
  finding.looks.filter(([key]) => key === look.key).map(([, clips]) => ({ ...finding, clips })));

function setPlaying(playing) {
  settings.playing = playing;
  byId("play").textContent = playing ? "Pause" : "Play";
}

/** Shows the chosen look as it was left. Another look starts where the reader is, if it has that clip too. */
async function showLook() {
  const number = Math.max(index.looks.findIndex((look) => look.key === settings.look), 0), listed = index.looks[number];
  const turn = ++asked;
  settings.look ??= listed?.key;
  const record = records[number]?.textContent ?? "null";
  if (art?.record !== record) {
    const look = JSON.parse(record), loaded = look && await Art.of(look);
    if (turn !== asked) return;
    art = loaded && Object.assign(loaded, { record });
  }
  const left = { place: placeInView(), scroll: scrollY, cards: new Map(cards.map((card) => [card.key, card.state()])) };
  const own = visits.set(shownKey, left).get(listed?.key);
  keeping(() => rebuild(number, (key) => own?.cards.get(key) ?? left.cards.get(key) ?? {}));
  if (!returnTo(left.place) && !returnTo(own?.place)) scrollTo(0, own?.scroll ?? 0);
  shownKey = listed?.key;
}

function rebuild(number, before) {
  const listed = index.looks[number];
  byId("looks").childNodes.forEach((button, i) => (button.ariaCurrent = i === number));
  byId("teams").hidden = !art?.team;
  for (const name of ["points", "boxes"]) byId(name).parentNode.hidden = !art?.look[name].length;
  document.body.style.setProperty("--ground", settings.ground === "checks" ? CHECKS : settings.ground);
  const error = index.error ?? listed?.error, findings = listed ? concerning(listed) : [];
  const others = index.findings.filter((finding) => !finding.looks.some(([key]) => key === listed?.key));
  main.replaceChildren(
    ...(error ? [alarm(error, art)] : []),
    element("div", "facts", element("h1", "", listed?.name ?? index.title), element("span", "title", listed?.title ?? "")),
    ...elsewhere(others, index.title),
  );
  cards = art ? fill(art.look, findings.filter((finding) => !error?.includes(finding.message)), listed.notes, before) : [];
  fitGraphs();
  inSight?.disconnect();
  inSight = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) target.inSight = isIntersecting;
  });
  for (const card of cards) inSight.observe(card.node);
}

/** Returns the cards. */
function fill(look, findings, notes, before) {
  const side = look.frames.reduce((most, { body }) => Math.max(most, body?.[2] ?? 0, body?.[3] ?? 0), 1);
  const zoom = +settings.zoom || Math.max(1, Math.min(Math.floor(COMFORTABLE / side), 4));
  const clips = look.clips.map((clip) => clipCard(art, clip, zoom, findings.filter((f) => f.clips.includes(clip.name)), before));
  const programs = look.programs.map((program) => programCard(art, program, zoom, before));
  const marks = [["point", look.points], ["box", look.boxes]].flatMap(([sort, names]) => names.map((name) =>
    Object.assign(tag(`${sort} ${name}`), { style: `color: ${art.colorOf(name)}` })));
  const assumed = notes.filter((note) => !findings.some((finding) => finding.message === note));
  const section = (title, some) => (some.length ? [element("h2", "", title), element("div", `cards ${title.toLowerCase()}`, ...some.map((card) => card.node))] : []);
  const shadows = Object.keys(look.shadows).length;
  const use = [look.unused.length ? counted(look.unused.length, "unused frame") : "every frame is used", ...(shadows ? [counted(shadows, "shadow")] : [])];
  main.append(
    element("div", "facts", tag(counted(look.frames.length, "frame")), tag(look.size.join(" × ")), tag(counted(clips.length, "clip")), ...marks,
      ...Object.entries(look.actions).map(([action, name]) => tag(`${action} → ${name}`))),
    ...signpost(findings),
    ...findings.filter((finding) => !finding.clips.length).map(findingOf),
    ...assumed.map((message) => findingOf({ severity: "note", code: "assumed", message })),
    ...section("Clips", clips),
    ...section("Programs", programs),
    element("h2", "", `Sheet: ${use.join(", ")}`),
    sheetOf(art, Math.min(Math.ceil(zoom / 2), (2 * COMFORTABLE) / side)),
  );
  return [...clips, ...programs];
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
  const stepAll = (by) => cards.forEach((card) => card.scrub(card.due() + by));
  const keys = { " ": () => setPlaying(!settings.playing), ArrowLeft: () => stepAll(-1), ArrowRight: () => stepAll(1) };
  [byId("play").onclick, byId("back").onclick, byId("forward").onclick] = Object.values(keys);
  // These keys are playback's wherever the focus is, but in text. Enter, up and down work the controls.
  onkeydown = onkeyup = (event) => {
    const down = event.type === "keydown";
    if (event.target === byId("search")) {
      if (down) searchKey(event);
    } else if (keys[event.key] && !(event.altKey || event.metaKey || event.ctrlKey)) {
      event.preventDefault();
      if (down) keys[event.key]();
    } else if (down && event.key === "Enter" && event.target.type === "checkbox") event.target.click();
  };
  for (const [one, other] of [["listing", "setting"], ["setting", "listing"]]) byId(one).onchange = () => (byId(other).checked = false);
  onresize = fitGraphs;
  const header = document.querySelector("header");
  new ResizeObserver(() => document.documentElement.style.setProperty("--bar", `${header.offsetHeight}px`)).observe(header);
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

/** Takes the looks from this page, or from a newer copy of it. */
async function showPage(page) {
  const [first, ...rest] = page.querySelectorAll('script[type="application/json"]');
  [index, records] = [JSON.parse(first.textContent), rest];
  keeping(listLooks);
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
