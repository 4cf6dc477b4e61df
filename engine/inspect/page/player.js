// Repeating in WebGL2 the calls that the game's painter has made. render/internal/remote records them, and describes the format.

const GL = globalThis.WebGL2RenderingContext ?? {};

// These follow the constants of render/internal/gpu.
const formats = [
  [GL.RGBA8, GL.RGBA, GL.UNSIGNED_BYTE, Uint8Array],
  [GL.RGB10_A2, GL.RGBA, GL.UNSIGNED_INT_2_10_10_10_REV, Uint32Array],
  [GL.R8, GL.RED, GL.UNSIGNED_BYTE, Uint8Array],
  [GL.RGBA32UI, GL.RGBA_INTEGER, GL.UNSIGNED_INT, Uint32Array],
  [GL.R32UI, GL.RED_INTEGER, GL.UNSIGNED_INT, Uint32Array],
  [GL.RG32F, GL.RG, GL.FLOAT, Float32Array],
];
const factors = [GL.ZERO, GL.ONE, GL.SRC_COLOR, GL.ONE_MINUS_SRC_COLOR, GL.ONE_MINUS_SRC_ALPHA, GL.DST_COLOR];
const primitives = [GL.TRIANGLES, GL.POINTS, 'quads'];
const arrayWidth = 2048; // the length of a row in a texture that serves as an array

const ownersUnit = 30; // no sampler of the painter's has so high a texture unit
const editingUnit = 31;
const shaderStart = '#line 1\n'; // a game's own shader follows this line
const plainShader = 'vec4 shade(vec2 uv, vec4 color) { return color; }\n';

// Recording reads the words of a recording in turn.
class Recording {
  constructor(bytes) {
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.at = 0;
  }

  get done() { return this.at >= this.bytes.length; }
  skip(bytes) { return (this.at += bytes) - bytes; }
  int() { return this.view.getInt32(this.skip(4), true); }
  ints(n) { return Array.from({length: n}, () => this.int()); }
  floats() { return Array.from({length: this.int()}, () => this.view.getFloat32(this.skip(4), true)); }
  text() { return new TextDecoder().decode(this.blob(Uint8Array)); }

  blob(Type) {
    const length = this.int();
    return new Type(this.bytes.buffer, this.bytes.byteOffset + this.skip(length + 3 & ~3), length / Type.BYTES_PER_ELEMENT);
  }
}

// Player keeps what the recordings of one page have made, and the draw calls of the latest.
export class Player {
  serial = 0; // of the latest recording
  notes = null; // its notes
  entities = null; // for each entity in the picture, its index and then its version less 1
  fault = ''; // why a game's shader is left out

  #gl;
  #latest = null; // the words of the recording that is on the canvas
  #textures = new Map();
  #programs = new Map();
  #program; // the one in use
  #units = []; // the texture in each unit
  #draws = [];
  #owners = null; // of each quad; null once it has been uploaded
  #indexed = 0; // how many quads the index buffer holds
  #pickTarget;

  constructor(gl) {
    this.#gl = gl;
    gl.bindBuffer(GL.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
    gl.pixelStorei(GL.UNPACK_ALIGNMENT, 1);
    gl.disable(GL.DITHER);
    gl.activeTexture(GL.TEXTURE0 + ownersUnit);
    gl.bindTexture(GL.TEXTURE_2D, gl.createTexture());
    this.#sample(GL.TEXTURE_2D, GL.NEAREST, GL.CLAMP_TO_EDGE);
    this.#pickTarget = {framebuffer: gl.createFramebuffer(), pixels: gl.createRenderbuffer()};
  }

  // play repeats a recording, which leaves its picture on the context's canvas. That of a paused game is drawn only once.
  play(bytes) {
    const gl = this.#gl;
    const words = new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
    const repeated = words.length === this.#latest?.length && this.#latest.every((word, i) => i === 0 || word === words[i]);
    const from = new Recording(bytes);
    this.serial = from.int() >>> 0;
    if (repeated) return;

    const operations = [
      () => this.#reset(),
      () => this.#newTexture(...from.ints(7)),
      () => this.#writeTexture(from, ...from.ints(6)),
      () => this.#deleteTexture(from.int()),
      () => this.#newProgram(from),
      () => this.#deleteProgram(from.int()),
      () => (this.#program = this.#programs.get(from.int())),
      () => (this.#program.values[from.int()] = from.floats()),
      () => (this.#program.values[from.int()] = from.int()),
      () => (this.#units[from.int()] = this.#textures.get(from.int())),
      () => this.#clear(from.floats()),
      () => this.#addDraw(from),
      () => ([this.#owners, this.entities] = [from.blob(Uint32Array), from.blob(Uint32Array)]),
      () => (this.notes = JSON.parse(from.text())),
    ];
    this.#latest = null;
    this.#draws = [];
    gl.bindFramebuffer(GL.FRAMEBUFFER, null);
    gl.viewport(0, 0, gl.canvas.width, gl.canvas.height);
    gl.enable(GL.BLEND);
    while (!from.done) operations[from.int()]();
    this.#latest = words;
  }

  // pick returns the topmost entities in a rectangle of the picture, in pixels from its top left. Each is an index of entities' pairs.
  pick(left, top, width, height) {
    const gl = this.#gl;
    const area = [left, gl.canvas.height - top - height, width, height];
    this.#preparePicking();
    this.#clear([0, 0, 0, 0]);
    for (const draw of this.#draws.filter(d => d.owned)) {
      draw.program.picking ??= this.#link(draw.program, ...draw.program.sources.slice(2));
      this.#draw(draw, draw.program.picking, area);
    }

    const pixels = new Uint32Array(width * height);
    gl.readPixels(...area, GL.RGBA, GL.UNSIGNED_BYTE, new Uint8Array(pixels.buffer));
    return [...new Set(pixels)].filter(Boolean).map(pixel => (pixel & 0xffffff) - 1);
  }

  #preparePicking() {
    const gl = this.#gl;
    gl.disable(GL.BLEND);
    gl.bindFramebuffer(GL.FRAMEBUFFER, this.#pickTarget.framebuffer);
    const size = `${gl.canvas.width} ${gl.canvas.height}`;
    if (this.#pickTarget.size !== size) {
      this.#pickTarget.size = size;
      gl.bindRenderbuffer(GL.RENDERBUFFER, this.#pickTarget.pixels);
      gl.renderbufferStorage(GL.RENDERBUFFER, GL.RGBA8, gl.canvas.width, gl.canvas.height);
      gl.framebufferRenderbuffer(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0, GL.RENDERBUFFER, this.#pickTarget.pixels);
    }
    if (!this.#owners) return;
    const rows = Math.floor(this.#owners.length / arrayWidth) + 1;
    const padded = new Uint32Array(rows * arrayWidth);
    padded.set(this.#owners);
    this.#owners = null;
    gl.activeTexture(GL.TEXTURE0 + ownersUnit);
    gl.texImage2D(GL.TEXTURE_2D, 0, GL.R32UI, arrayWidth, rows, 0, GL.RED_INTEGER, GL.UNSIGNED_INT, padded);
  }

  #reset() {
    for (const id of this.#textures.keys()) this.#deleteTexture(id);
    for (const id of this.#programs.keys()) this.#deleteProgram(id);
  }

  #sample(target, filter, wrap) {
    for (const name of [GL.TEXTURE_MIN_FILTER, GL.TEXTURE_MAG_FILTER]) this.#gl.texParameteri(target, name, filter);
    for (const name of [GL.TEXTURE_WRAP_S, GL.TEXTURE_WRAP_T]) this.#gl.texParameteri(target, name, wrap);
  }

  #bind(unit, texture) {
    this.#gl.activeTexture(GL.TEXTURE0 + unit);
    this.#gl.bindTexture(texture.target, texture.object);
  }

  #newTexture(id, format, width, height, layers, smooth, repeat) {
    const gl = this.#gl;
    const texture = {object: gl.createTexture(), target: layers ? GL.TEXTURE_2D_ARRAY : GL.TEXTURE_2D, format: formats[format]};
    this.#textures.set(id, texture);
    this.#bind(editingUnit, texture);
    this.#sample(texture.target, smooth ? GL.LINEAR : GL.NEAREST, repeat ? GL.REPEAT : GL.CLAMP_TO_EDGE);
    if (layers) gl.texStorage3D(texture.target, 1, texture.format[0], width, height, layers);
    else gl.texStorage2D(texture.target, 1, texture.format[0], width, height);
  }

  #writeTexture(from, id, layer, x, y, width, height) {
    const texture = this.#textures.get(id);
    const [, channels, kind, Type] = texture.format;
    const texels = from.blob(Type);
    this.#bind(editingUnit, texture);
    if (texture.target === GL.TEXTURE_2D) this.#gl.texSubImage2D(texture.target, 0, x, y, width, height, channels, kind, texels);
    else this.#gl.texSubImage3D(texture.target, 0, x, y, layer, width, height, 1, channels, kind, texels);
  }

  #deleteTexture(id) {
    const texture = this.#textures.get(id);
    this.#gl.deleteTexture(texture.object);
    this.#textures.delete(id);
    this.#units = this.#units.map(bound => (bound === texture ? null : bound));
  }

  // A program is linked when it first draws. Its sources are two shaders for painting, and then two for picking.
  #newProgram(from) {
    const id = from.int();
    const texts = n => Array.from({length: n}, () => from.text());
    this.#programs.set(id, {names: texts(from.int()), sources: texts(4), values: []});
  }

  #deleteProgram(id) {
    const {painting, picking} = this.#programs.get(id);
    for (const linked of [painting, picking]) this.#gl.deleteProgram(linked?.object ?? null);
    this.#programs.delete(id);
    this.fault = '';
  }

  #link(program, vertex, fragment) {
    const gl = this.#gl;
    const object = gl.createProgram();
    const logs = [[GL.VERTEX_SHADER, vertex], [GL.FRAGMENT_SHADER, fragment]].map(([stage, source]) => {
      const shader = gl.createShader(stage);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(object, shader);
      const log = gl.getShaderInfoLog(shader);
      gl.deleteShader(shader); // WebGL defers that until the program is deleted
      return log;
    });
    gl.linkProgram(object);
    if (gl.getProgramParameter(object, GL.LINK_STATUS)) {
      gl.useProgram(object);
      gl.uniform1i(gl.getUniformLocation(object, 'c_owners'), ownersUnit);
      return {object, locations: program.names.map(name => gl.getUniformLocation(object, name))};
    }

    const log = (logs.join('') || gl.getProgramInfoLog(object) || '').split('\n')[0];
    const shader = program.sources[1].split(shaderStart).slice(1).join(shaderStart);
    gl.deleteProgram(object);
    if (!shader || !fragment.includes(shaderStart + shader)) throw new Error(`the browser cannot build a shader: ${log}`);
    this.fault = `A shader is left out, because the browser cannot build it: ${log}`;
    return this.#link(program, vertex, fragment.replace(shaderStart + shader, plainShader));
  }

  #clear(colour) {
    this.#gl.disable(GL.SCISSOR_TEST);
    this.#gl.clearColor(...colour);
    this.#gl.clear(GL.COLOR_BUFFER_BIT);
    this.#gl.enable(GL.SCISSOR_TEST);
  }

  // #addDraw makes a draw call, and keeps it with all its state for picking.
  #addDraw(from) {
    const program = this.#program;
    const [primitive, first, count] = from.ints(3);
    const clip = from.ints(4);
    const owned = program.values[program.names.indexOf('c_instanced')] < 0; // instances are no entity's
    const draw = {program, values: [...program.values], units: [...this.#units], primitive: primitives[primitive], first, count, owned};
    this.#draws.push(draw);
    program.painting ??= this.#link(program, ...program.sources);
    this.#gl.blendFuncSeparate(...from.ints(4).map(factor => factors[factor]));
    this.#draw(draw, program.painting, clip);
  }

  #draw({values, units, primitive, first, count}, {object, locations}, clip) {
    const gl = this.#gl;
    gl.useProgram(object);
    gl.scissor(...clip);
    values.forEach((value, i) => {
      if (value === undefined || !locations[i]) return;
      if (typeof value === 'number') gl.uniform1i(locations[i], value);
      else if (value.length === 9) gl.uniformMatrix3fv(locations[i], false, value);
      else gl[`uniform${value.length}fv`](locations[i], value);
    });
    units.forEach((texture, unit) => texture && this.#bind(unit, texture));
    if (primitive !== 'quads') return gl.drawArrays(primitive, first, count);
    this.#indexQuads(first + count);
    gl.drawElements(GL.TRIANGLES, 6 * count, GL.UNSIGNED_INT, 24 * first);
  }

  #indexQuads(quads) {
    if (quads <= this.#indexed) return;
    this.#indexed = 2 * quads;
    const corners = [0, 1, 2, 2, 1, 3];
    const indices = new Uint32Array(6 * this.#indexed).map((_, i) => 4 * Math.floor(i / 6) + corners[i % 6]);
    this.#gl.bufferData(GL.ELEMENT_ARRAY_BUFFER, indices, GL.STATIC_DRAW);
  }
}
