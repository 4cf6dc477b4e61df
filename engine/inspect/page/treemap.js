// Dividing a rectangle by area.

// treemap returns a rectangle for each size, the largest first, laid in strips that keep them nearly square.
export function treemap(sizes, {x, y, w, h}) {
  const cells = [], scale = w * h / sizes.reduce((a, b) => a + b, 0), areas = sizes.map(size => size * scale);
  for (let first = 0; first < areas.length;) {
    const side = Math.min(w, h);
    const badness = (sum, last) => Math.max(side * side * areas[first] / (sum * sum), sum * sum / (side * side * areas[last]));
    let end = first + 1, sum = areas[first];
    while (end < areas.length && badness(sum + areas[end], end) <= badness(sum, end - 1)) sum += areas[end++];
    const depth = sum / side, upright = w >= h;
    for (let along = 0; first < end; first++) {
      const length = areas[first] / depth;
      cells.push(upright ? {x, y: y + along, w: depth, h: length} : {x: x + along, y, w: length, h: depth});
      along += length;
    }
    if (upright) [x, w] = [x + depth, w - depth];
    else [y, h] = [y + depth, h - depth];
  }
  return cells;
}

// tiles returns n rectangles of equal area, in reading order, that fill a rectangle.
export function tiles(n, {x, y, w, h}) {
  const rows = Math.min(Math.max(Math.round(Math.sqrt(n * h / w)), 1), n), cells = [];
  for (let row = 1; row <= rows; row++) {
    const before = cells.length, across = Math.round(n * row / rows) - before;
    for (let i = 0; i < across; i++) cells.push({x: x + w * i / across, y: y + h * before / n, w: w / across, h: h * across / n});
  }
  return cells;
}

export const within = ({x, y, w, h}, px, py) => px >= x && px < x + w && py >= y && py < y + h;
