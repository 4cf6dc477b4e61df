// Numbers and colours, the same in every view.

const whole = new Intl.NumberFormat('en');
export const count = n => whole.format(n);
export const plural = (n, one, many = one + 's') => `${count(n)} ${n === 1 ? one : many}`;
export const percent = share => Math.round(100 * share) + '%';

// scaled writes n in the first unit that leaves it three digits. Each unit is step times the one before.
function scaled(n, step, units) {
  let unit = 0;
  while (n >= 999.5 && unit < units.length - 1) {
    n /= step;
    unit++;
  }
  return `${n.toFixed(unit === 0 || n >= 99.95 ? 0 : 1)} ${units[unit]}`;
}

export const bytes = n => scaled(n, 1024, ['B', 'KiB', 'MiB', 'GiB']);
export const duration = nanos => scaled(nanos, 1000, ['ns', 'µs', 'ms', 's']);

// niceStep returns the least of 1, 2 or 5 times a power of ten that is not below x.
export function niceStep(x) {
  const power = 10 ** Math.floor(Math.log10(x));
  return power * [1, 2, 5, 10].find(m => power * m >= x);
}

const palette = ['#6ea8fe', '#56d4b0', '#f2c05c', '#c79bf5', '#f78fb3', '#5fd0e8', '#a8d86e', '#f5a572', '#97a0ff', '#d9cf8f', '#e58fe0'];
export const colour = n => palette[n % palette.length];
export const colourOfText = text => colour([...text].reduce((hash, c) => (hash * 31 + c.codePointAt(0)) >>> 0, 7));
export const ink = {back: '#0f1218', panel: '#161a22', line: '#272d3a', text: '#dfe4ee', dim: '#8b95a9', accent: '#6ea8fe', warm: '#f2c05c', hot: '#ff6a3d'};
