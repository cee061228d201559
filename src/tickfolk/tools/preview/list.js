// The list of looks, and its search.

function listLooks() {
  document.querySelector("nav").hidden = byId("listing").parentNode.hidden = index.looks.length < 2;
  byId("looks").replaceChildren();
  for (const look of index.looks) {
    const faults = concerning(look).filter((finding) => finding.severity !== "note");
    const tone = look.error || faults.some((finding) => finding.severity === "error") ? "error" : "warning";
    const words = element("span", "words", element("span", "name", look.name), element("small", "", look.title));
    const button = element("button", "", Object.assign(element("img"), { alt: "" }, look.picture && { src: look.picture }), words);
    if (faults.length || look.error) button.append(tag(`${faults.length || 1}`, tone));
    button.onclick = () => {
      settings.look = look.key;
      byId("listing").checked = false;
      showLook();
    };
    byId("looks").append(keyed(button, look.key));
  }
  search();
}

function search() {
  const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const words = folded(settings.search).split(/\s+/), buttons = [...byId("looks").children];
  index.looks.forEach((look, i) => {
    const text = folded([look.key, look.name, look.title, ...look.playable].join(" "));
    buttons[i].hidden = !words.every((word) => text.includes(word));
  });
  byId("unmatched").textContent = buttons.every((button) => button.hidden) ? `No look, clip or program matches "${settings.search.trim()}".` : "";
}

/** Enter shows the first match. It and Escape give the keys back to playback. */
function searchKey(event) {
  if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
  if (event.key === "Enter") document.querySelector("#looks button:not([hidden])")?.click();
  setTimeout(() => event.target.blur());
}
