// The picture under the scene's dots and outlines: what the game's own renderer draws of the part of the world in view.

import {Poll} from './api.js';
import {$, setText} from './dom.js';
import {Player} from './player.js';

const noWebGL = 'This browser has no WebGL2, so the scene shows only dots and outlines';

export const stage = document.createElement('canvas'); // the picture is drawn here, and copied to the scene's canvas
let gl; // undefined until it is needed, and null if the browser has none
let limits; // what the painter has to know of gl
let player = null; // null while there is no working context
let shown = null; // the request that the picture on the stage answers

function open() {
  gl = stage.getContext('webgl2', {alpha: false, antialias: false, depth: false, preserveDrawingBuffer: true});
  if (!gl) return;
  limits = {maxSide: gl.getParameter(gl.MAX_TEXTURE_SIZE), coarse: gl.getParameter(gl.SUBPIXEL_BITS) < 8};
  player = new Player(gl);
  stage.addEventListener('webglcontextrestored', () => (player = new Player(gl)));
  stage.addEventListener('webglcontextlost', event => {
    event.preventDefault(); // asks the browser to restore it
    player = null;
    shown = null;
  });
}

// An entity's number holds its version less 1, above the 32 bits of its index.
function numberOf(id) {
  const [index, version] = id.slice(1).split('v').map(Number);
  return (version - 1) * 2 ** 32 + index;
}
const idAt = i => `e${player.entities[2 * i]}v${player.entities[2 * i + 1] + 1}`;

function pictureRequest(canvas, camera, selection) {
  const {clientWidth: width, clientHeight: height} = canvas;
  if (!player || !width || !height) return undefined;
  const zoom = Math.max(camera.zoom || 1, 1e-30);
  const [x, y] = camera.zoom ? camera.toWorld(width / 2, height / 2) : [0, 0];
  const density = Math.min(devicePixelRatio, limits.maxSide / Math.max(width, height));
  return {
    ...limits, after: shown ? player.serial : 0,
    center: {x, y}, zoom, size: {x: width, y: height}, pixels: {x: Math.round(width * density), y: Math.round(height * density)},
    selected: selection.filter(Boolean).map(numberOf),
  };
}

// play draws a picture on the stage, and returns what the user should know about it.
function play(recording, request) {
  if (stage.width !== request.pixels.x) stage.width = request.pixels.x;
  if (stage.height !== request.pixels.y) stage.height = request.pixels.y;
  try {
    player.play(recording);
  } catch (error) {
    return `There is no picture: ${error.message}`;
  }
  shown = request;
  return player.notes.problem || player.fault || (player.notes.sampled ? 'The picture shows a sample; zoom in for more' : '');
}

// readReply takes a reply of /api/picture apart, and returns the scene. That gains `boxes` and `maps`; `pictured`, which holds
// the IDs of the entities in the picture; and `early`, if the next request will be the first to ask for a picture.
async function readReply(response, request) {
  const bytes = new Uint8Array(await response.arrayBuffer());
  const end = 4 + new DataView(bytes.buffer).getUint32(0, true);
  const {scene, offered, problem} = JSON.parse(new TextDecoder().decode(bytes.subarray(end)));
  const first = offered && gl === undefined;
  if (first) open();
  let note = gl === null ? noWebGL : problem && `There is no picture: ${problem}`;
  shown = null;
  if (end > 4 && player) note = play(bytes.subarray(4, end), request.picture);
  setText($('scene-note'), note);

  Object.assign(scene, {early: first && !!player, pictured: new Set(), boxes: shown ? player.notes.boxes : {}, maps: shown && player.notes.maps || {}});
  for (let i = 0; shown && i < player.entities.length / 2; i++) scene.pictured.add(idAt(i));
  for (const area of Object.values(scene.maps)) {
    for (const axis of 'XY') {
      scene.bounds.Min[axis] = Math.min(scene.bounds.Min[axis], area.Min[axis]);
      scene.bounds.Max[axis] = Math.max(scene.bounds.Max[axis], area.Max[axis]);
    }
  }
  return scene;
}

// scenePoll returns the poll of a scene and its picture. request and show are as for a Poll of /api/scene.
export function scenePoll(canvas, camera, request, show) {
  const withPicture = () => {
    const scene = request();
    return {...scene, picture: pictureRequest(canvas, camera, [scene.selected, ...scene.selection ?? []])};
  };
  return Object.assign(new Poll('picture', 30, withPicture, show), {read: readReply});
}

// areaOf returns where the picture lies on the canvas. The camera may have moved since it was asked for.
function areaOf(camera) {
  const [x, y] = camera.toScreen(shown.center.x, shown.center.y);
  const width = shown.size.x * camera.zoom / shown.zoom;
  const height = shown.size.y * camera.zoom / shown.zoom;
  return {left: x - width / 2, top: y - height / 2, width, height};
}

// drawPicture draws the latest picture into a 2D context, and reports whether there is one.
export function drawPicture(g, camera) {
  if (!shown) return false;
  const {left, top, width, height} = areaOf(camera);
  g.imageSmoothingEnabled = false;
  g.drawImage(stage, left, top, width, height);
  return true;
}

// picturedIn returns the IDs of the entities that are topmost at some pixel of a rectangle of the canvas. It takes two opposite corners.
export function picturedIn(camera, [ax, ay], [bx, by]) {
  if (!shown || !player.entities.length) return [];
  const {left, top, width, height} = areaOf(camera);
  const span = (a, b, start, length, pixels) => {
    const [first, last] = [Math.min(a, b), Math.max(a, b)].map(v => Math.floor((v - start) * pixels / length));
    return [Math.max(first, 0), Math.min(last + 1, pixels) - Math.max(first, 0)];
  };
  const [x, across] = span(ax, bx, left, width, stage.width);
  const [y, down] = span(ay, by, top, height, stage.height);
  return across > 0 && down > 0 ? player.pick(x, y, across, down).map(idAt) : [];
}
