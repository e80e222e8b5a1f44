// Building blocks. Nothing is ever parsed as HTML, so what people write stays text.

const ICONS = {
  chat: "M20 11.5a8 8 0 0 1-11.6 7.1L4 20l1.3-4.2A8 8 0 1 1 20 11.5Z",
  down: "m6 9 6 6 6-6",
  cross: "M6 6l12 12M18 6 6 18",
  send: "M12 19V5m-6 6 6-6 6 6",
  photo: "M6 4h12a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H6a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3Zm-3 12 5-5 5 5m-1-1 3-3 6 6M15.5 8.5h.01",
  star: "m12 3 2.7 5.8 6.3.8-4.6 4.3 1.2 6.3-5.6-3.1-5.6 3.1 1.2-6.3L3 9.6l6.3-.8Z",
};
const LONGEST_SIDE = 2048;

function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    name.startsWith("on") ? node.addEventListener(name.slice(2), value) : node.setAttribute(name, value);
  }
  node.append(...children.filter(Boolean));
  return node;
}

function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

function button(className, label, onclick, picture) {
  const named = picture ? { "aria-label": label, title: label } : {};
  return element("button", { type: "button", class: className, onclick, ...named }, picture ? icon(picture) : label);
}

/** A reply with its links made clickable. With `streamed` its words fade in, though all are there from the start. */
function prose(text, streamed) {
  const pieces = text.split(streamed ? /(https?:\/\/[^\s<>"]*[^\s<>".,;:!?)]|\s+)/ : /(https?:\/\/[^\s<>"]*[^\s<>".,;:!?)])/);
  return pieces.map((piece, index) => {
    const link = /^https?:\/\/\S/.test(piece);
    if (!link && !(streamed && piece.trim())) return piece;
    const node = link ? element("a", { href: piece, target: "_blank", rel: "noopener noreferrer" }) : element("span");
    node.append(piece);
    if (streamed) {
      node.className = "word";
      node.style.animationDelay = `${index * Math.min(12, 900 / pieces.length)}ms`;
    }
    return node;
  });
}

/** Make `parent` hold exactly these nodes, moving none that is in place: that would restart its animation. */
function arrange(parent, nodes) {
  for (const child of [...parent.children]) if (!nodes.includes(child)) child.remove();
  nodes.forEach((node, index) => parent.children[index] === node || parent.insertBefore(node, parent.children[index] ?? null));
}

/** A photo as a data URL, made smaller and without its location tags where the browser can decode it. */
async function readPhoto(file) {
  const picture = await createImageBitmap(file).catch(() => null);
  if (picture) {
    const scale = Math.min(1, LONGEST_SIDE / Math.max(picture.width, picture.height));
    const [width, height] = [picture.width, picture.height].map((side) => Math.ceil(side * scale));
    const canvas = element("canvas", { width, height });
    const pen = canvas.getContext("2d");
    pen.fillStyle = "#fff";
    pen.fillRect(0, 0, width, height);
    pen.drawImage(picture, 0, 0, width, height);
    return { name: `${file.name.replace(/\.\w+$/, "").slice(0, 200)}.jpg`, photo: canvas.toDataURL("image/jpeg", 0.85) };
  }
  if (!/\.hei[cf]$/i.test(file.name) || file.size > LIMITS.photo) return null;
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result && { name: file.name.slice(-200), photo: reader.result });
    reader.readAsDataURL(file);
  });
}
