// Draws frames. What shows when was worked out by the engine: nothing here knows a rule of playback.

const settings = {
  look: null, search: "", playing: true, speed: "1", zoom: "0", ground: "#7a8a80", dyed: false, team: "#e2443e",
  shadows: true, hotspots: false, points: false, boxes: false,
};
const MARK_COLORS = ["#ffe14d", "#4de1ff", "#ff7ad9", "#8dff7a", "#ff9d4d"];

/** Children that are strings become text, so a name from a file is never read as markup. */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

const tag = (words, className = "") => element("span", `tag ${className}`, words);
const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function duration(ms) {
  return ms < 1000 ? `${+ms.toFixed(1)} ms` : `${+(ms / 1000).toFixed(2)} s`;
}

function choiceOf(label, options, selected, choose) {
  const choice = element("select", "", ...options.map((words, i) => new Option(words, i, false, i === selected)));
  return Object.assign(choice, { ariaLabel: label, onchange: () => choose(+choice.value) });
}

async function picture(address) {
  const image = new Image();
  await new Promise((loaded) => Object.assign(image, { onload: loaded, src: address }));
  return image;
}

function copyOf(image) {
  const pen = Object.assign(element("canvas"), { width: image.width, height: image.height }).getContext("2d");
  pen.drawImage(image, 0, 0);
  return pen;
}

class Art {
  static async of(look) {
    const [plain, team] = await Promise.all([picture(look.atlas), look.team && picture(look.team)]);
    return Object.assign(new Art(), { look, plain, team });
  }

  /** The team picture holds a shade in red and a weight in green. */
  atlas() {
    if (!this.team || !settings.dyed) return this.plain;
    if (this.color !== settings.team) {
      const { width, height } = this.plain, pen = copyOf(this.plain), image = pen.getImageData(0, 0, width, height);
      const pixels = image.data, mask = (this.mask ??= copyOf(this.team).getImageData(0, 0, width, height).data);
      const dye = [1, 3, 5].map((at) => parseInt(settings.team.slice(at, at + 2), 16) / 255);
      for (let at = 0; at < pixels.length; at += 4) {
        const weight = mask[at + 1] / 255;
        for (let c = 0; weight && c < 3; c++) pixels[at + c] += (dye[c] * mask[at] - pixels[at + c]) * weight;
      }
      pen.putImageData(image, 0, 0);
      [this.color, this.dyed] = [settings.team, pen.canvas];
    }
    return this.dyed;
  }

  /** Left, top, width and height, from the hotspot, of all that these poses draw. */
  bounds(poses) {
    let left = 0, top = 0, right = 0, bottom = 0;
    for (const [number, mirrored, hotX, hotY] of poses) {
      const frame = this.look.frames[number];
      const areas = [frame.body, frame.shadow].filter(Boolean).map(([, , w, h, x, y]) => [x, y, w, h]);
      areas.push(...frame.boxes.map(([, box]) => box), ...frame.points.map(([, [x, y]]) => [x, y, 0, 0]));
      for (const [x, y, w, h] of areas) {
        const from = mirrored ? hotX - x - w : x - hotX;
        [left, right] = [Math.min(left, from), Math.max(right, from + w)];
        [top, bottom] = [Math.min(top, y - hotY), Math.max(bottom, y + h - hotY)];
      }
    }
    [left, top] = [Math.floor(left) - 3, Math.floor(top) - 3];
    return [left, top, Math.ceil(right) + 3 - left, Math.ceil(bottom) + 3 - top];
  }

  canvas([, , width, height], zoom) {
    return Object.assign(element("canvas"), { width: Math.ceil(width * zoom), height: Math.ceil(height * zoom) });
  }

  draw(canvas, [number, mirrored, hotX, hotY], [left, top], zoom, shadowOnly = false) {
    const pen = canvas.getContext("2d"), frame = this.look.frames[number];
    const x0 = Math.round(-left + (mirrored ? hotX : -hotX)), y0 = Math.round(-top - hotY), flip = mirrored ? -1 : 1;
    const place = (x, y) => [(x0 + flip * x) * zoom, (y0 + y) * zoom];
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.imageSmoothingEnabled = zoom < 1;
    pen.setTransform(flip * zoom, 0, 0, zoom, x0 * zoom, y0 * zoom);
    for (const [u, v, w, h, x, y] of (shadowOnly ? [frame.shadow] : [settings.shadows && frame.shadow, frame.body]).filter(Boolean)) {
      pen.drawImage(this.atlas(), u, v, w, h, x, y, w, h);
    }
    pen.resetTransform();
    for (const [name, [x, y, w, h]] of settings.boxes ? frame.boxes : []) {
      const [boxX, boxY] = place(mirrored ? x + w : x, y);
      pen.strokeStyle = this.colorOf(name);
      pen.strokeRect(boxX + 0.5, boxY + 0.5, w * zoom - 1, h * zoom - 1);
    }
    for (const [name, [x, y, depth]] of settings.points ? frame.points : []) {
      [pen.fillStyle, pen.strokeStyle] = [this.colorOf(name), depth < 0 ? this.colorOf(name) : "#000"];
      pen.beginPath();
      pen.arc(...place(x, y), Math.min(1.5 + zoom / 2, 4), 0, 2 * Math.PI);
      if (depth >= 0) pen.fill();
      pen.stroke();
    }
    if (settings.hotspots) {
      const [x, y] = place(hotX, hotY);
      pen.fillStyle = "#ff2d55";
      pen.fillRect(x - 6, y - 1, 12, 2);
      pen.fillRect(x - 1, y - 6, 2, 12);
    }
  }

  colorOf(name) {
    return MARK_COLORS[[...this.look.points, ...this.look.boxes].indexOf(name) % MARK_COLORS.length];
  }
}
