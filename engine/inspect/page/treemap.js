// Dividing a rectangle by area.

// treemap returns a rectangle for each size. The sizes must be sorted, the largest first.
// It cuts strip after strip off the shorter side, and fills each for as long as that makes its cells squarer.
export function treemap(sizes, {x, y, w, h}) {
  const scale = w * h / sizes.reduce((a, b) => a + b, 0);
  const areas = sizes.map(size => size * scale);
  const cells = [];
  let first = 0;
  while (first < areas.length) {
    const side = Math.min(w, h);
    // The worst aspect ratio in a strip of the given area, that runs from areas[first] to areas[last].
    const worstRatio = (area, last) => Math.max(side * side * areas[first] / (area * area), area * area / (side * side * areas[last]));
    let end = first + 1;
    let stripArea = areas[first];
    while (end < areas.length && worstRatio(stripArea + areas[end], end) <= worstRatio(stripArea, end - 1)) {
      stripArea += areas[end];
      end++;
    }

    const depth = stripArea / side;
    const upright = w >= h;
    let along = 0;
    for (const area of areas.slice(first, end)) {
      const length = area / depth;
      cells.push(upright ? {x, y: y + along, w: depth, h: length} : {x: x + along, y, w: length, h: depth});
      along += length;
    }

    first = end;
    if (upright) {
      x += depth;
      w -= depth;
    } else {
      y += depth;
      h -= depth;
    }
  }
  return cells;
}

// tiles returns n rectangles of equal area, in reading order, that fill a rectangle.
export function tiles(n, {x, y, w, h}) {
  const rows = Math.min(Math.max(Math.round(Math.sqrt(n * h / w)), 1), n);
  const cells = [];
  for (let row = 1; row <= rows; row++) {
    const before = cells.length;
    const across = Math.round(n * row / rows) - before;
    for (let i = 0; i < across; i++) cells.push({x: x + w * i / across, y: y + h * before / n, w: w / across, h: h * across / n});
  }
  return cells;
}

export const within = ({x, y, w, h}, px, py) => px >= x && px < x + w && py >= y && py < y + h;
