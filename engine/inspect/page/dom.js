// Making elements. Whatever comes from the game is set as text, and the page's policy forbids parsing markup at all.

export const $ = id => document.getElementById(id);

// el('span.dim', {title}, 'text', child) makes an element. Properties named --x go into its style.
export function el(spec, ...rest) {
  const [tag, ...classes] = spec.split('.');
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const item of rest.flat()) {
    if (item?.constructor !== Object) {
      if (item || item === 0) node.append(item);
      continue;
    }
    for (const [key, value] of Object.entries(item)) {
      if (key.startsWith('--')) node.style.setProperty(key, value);
      else node[key] = value;
    }
  }
  return node;
}

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

const built = new WeakMap();

// rebuild replaces a node's children with what make() returns, but only if `shown` has changed
// since the last call, so that clicks and open menus survive.
export function rebuild(node, shown, make) {
  const key = JSON.stringify(shown);
  if (built.get(node) === key) return;
  built.set(node, key);
  node.replaceChildren(...make());
}

// reconcile gives parent one child for each item, and reuses the children whose keys are still there.
// make(item) returns a new child, which must have an update(item) method.
export function reconcile(parent, items, keyOf, make) {
  const old = new Map([...parent.children].map(child => [child.key, child]));
  const wanted = items.map(item => {
    const key = keyOf(item);
    const child = old.get(key) ?? Object.assign(make(item), {key});
    old.delete(key);
    child.update(item);
    return child;
  });
  const kept = new Set(wanted);
  for (const child of [...parent.children]) if (!kept.has(child)) child.remove();
  wanted.forEach((child, i) => {
    if (parent.children[i] !== child) parent.insertBefore(child, parent.children[i] ?? null);
  });
}

// surface clears a canvas, and returns its context and size in CSS pixels.
export function surface(canvas) {
  const {clientWidth: width, clientHeight: height} = canvas;
  const scale = devicePixelRatio;
  canvas.width = Math.round(width * scale);
  canvas.height = Math.round(height * scale);
  const g = canvas.getContext('2d');
  g.scale(scale, scale);
  g.font = '11px Inter, system-ui, sans-serif';
  g.textBaseline = 'middle';
  return {g, width, height};
}

// fitText draws as much of a text as has room.
export function fitText(g, text, x, y, room) {
  const width = g.measureText(text).width;
  const letters = Math.floor(text.length * room / width) - 2;
  if (width <= room) g.fillText(text, x, y);
  else if (letters > 2) g.fillText(text.slice(0, letters) + '…', x, y);
}

// tipOver shows what describe returns for the point under the pointer.
export function tipOver(node, describe) {
  const tip = $('tip');
  node.addEventListener('pointerleave', () => { tip.hidden = true; });
  node.addEventListener('pointermove', event => {
    const text = describe(event.offsetX, event.offsetY);
    tip.hidden = !text;
    tip.textContent = text ?? '';
    tip.style.left = Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 8) + 'px';
    tip.style.top = Math.min(event.clientY + 16, innerHeight - tip.offsetHeight - 8) + 'px';
  });
}

// toast shows a message or an Error for a few seconds.
export function toast(message) {
  const bad = message instanceof Error;
  const note = el(bad ? 'div.bad' : 'div', bad ? message.message : message);
  $('toasts').append(note);
  setTimeout(() => note.remove(), bad ? 8000 : 4000);
}

export function download(name, data) {
  const href = URL.createObjectURL(new Blob([data]));
  el('a', {href, download: name}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
