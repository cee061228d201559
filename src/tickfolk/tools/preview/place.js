// The reader's place on the page, which outlasts each rebuilding of it.

/** A key names a part across rebuildings, among the parts of the nearest keyed one around it. */
function keyed(node, key) {
  node.dataset.key = key;
  return node;
}

function pathOf(node) {
  const part = node?.closest("[data-key]");
  return part ? [...pathOf(part.parentElement), part.dataset.key] : [];
}

function partAt(path) {
  return path.length ? document.querySelector(path.map((key) => `[data-key="${CSS.escape(key)}"]`).join(" ")) : null;
}

const LANDMARKS = ".card, .sheet figure, main .finding[data-key]";
let favoured = []; // the path of the landmark that was last used or kept in view

for (const sort of ["pointerdown", "focusin"]) {
  addEventListener(sort, ({ target }) => target.closest?.(LANDMARKS) && (favoured = pathOf(target.closest(LANDMARKS))));
}

/** The landmark in view, and how far below the top bar it starts. Null at the top of the page. */
function placeInView() {
  if (!scrollY) return null;
  const top = document.querySelector("header").offsetHeight, middle = (top + innerHeight) / 2;
  const node = [partAt(favoured) ?? [], ...document.querySelectorAll(LANDMARKS)].flat().find((landmark) => {
    const { y, height, bottom } = landmark.getBoundingClientRect();
    return landmark.checkVisibility() && y < middle && (y + height / 2 > top || bottom > middle);
  });
  if (!node) return null;
  const { y, height } = node.getBoundingClientRect();
  return { path: pathOf(node), below: y - top, height };
}

function returnTo(place) {
  const node = place && partAt(place.path);
  if (!node) return false;
  const { y, height } = node.getBoundingClientRect(), top = document.querySelector("header").offsetHeight;
  scrollBy(0, y - top - (place.below < 0 ? (place.below * height) / place.height : place.below));
  favoured = place.path;
  return true;
}

/** Focus, open lists and inner scroll bars are as they were, wherever `rebuild` makes those parts again. */
function keeping(rebuild) {
  const focus = pathOf(document.activeElement);
  const parts = [...document.querySelectorAll("details[data-key], .graph, .views, #looks")]
    .map((node) => [pathOf(node), { open: node.open, scrollLeft: node.scrollLeft, scrollTop: node.scrollTop }]);
  rebuild();
  for (const [path, state] of parts) Object.assign(partAt(path) ?? {}, state);
  partAt(focus)?.focus({ preventScroll: true });
}
