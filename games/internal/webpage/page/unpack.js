// unpack turns a page's program file back into wasm. It undoes the Go packages lz and streams, which describe their formats
// and name the numbers that stand here.
"use strict";
const unpack = (() => {
	const begins = (bytes, magic) => [...magic].every((letter, i) => bytes[i] === letter.charCodeAt(0));

	function decompress(input) {
		const view = new DataView(input.buffer, input.byteOffset);
		const out = new Uint8Array(view.getUint32(4, true));

		// The range decoder's state is in an array, where a browser need not box numbers of 32 bits.
		const SPAN = 0, CODE = 1, NEXT = 2;
		const state = Uint32Array.of(0xffffffff, view.getUint32(8), 12);

		// All chances are in one array. Each name is where a model begins.
		let size = 0;
		const model = (count) => (size += count) - count;
		const NUMBER = 32 * 64;
		const isMatch = model(16), isRepeat = model(16), whichRepeat = model(16 * 4);
		const literals = model(256 * 768), lengths = model(2 * NUMBER), distances = model(4 * NUMBER);
		const chances = new Uint16Array(size).fill(1 << 14);

		function bit(context) {
			const zero = chances[context];
			const bound = Math.imul(state[SPAN] >>> 15, zero) >>> 0;
			let result = 0;
			if (state[CODE] < bound) {
				state[SPAN] = bound;
				chances[context] = zero + ((32768 - zero) >> 5);
			} else {
				state[CODE] -= bound;
				state[SPAN] -= bound;
				chances[context] = zero - (zero >> 5);
				result = 1;
			}
			while (state[SPAN] < 1 << 24) {
				state[SPAN] <<= 8;
				state[CODE] = (state[CODE] << 8) | input[state[NEXT]++];
			}
			return result;
		}

		// tree returns its bits after a leading 1.
		function tree(start, count) {
			let node = 1;
			for (let i = 0; i < count; i++) {
				node = (node << 1) | bit(start + node);
			}
			return node;
		}

		function number(start) {
			const width = tree(start, 5) - 32;
			const plain = Math.max(width - 6, 0);
			let value = tree(start + 64 * width, width - 1 - plain);
			for (let i = plain - 1; i >= 0; i--) {
				value = (value << 1) | bit(start + 64 * width + 32 + i);
			}
			return value;
		}

		function literal(start, expected) {
			let node = 1;
			for (let i = 7; i >= 0; i--) {
				const expectedBit = (expected >> i) & 1;
				const found = bit(start + node + (expected < 0 ? 0 : (1 + expectedBit) << 8));
				node = (node << 1) | found;
				if (found !== expectedBit) {
					expected = -1;
				}
			}
			return node & 255;
		}

		const recent = Int32Array.of(1, 2, 3, 4);
		let history = 0;
		for (let at = 0; at < out.length;) {
			if (!bit(isMatch + history)) {
				out[at] = literal(literals + 768 * (at ? out[at - 1] : 0), history & 3 ? out[at - recent[0]] : -1);
				at++;
				history = (history << 2) & 15;
				continue;
			}
			const repeats = bit(isRepeat + history);
			const which = repeats ? tree(whichRepeat + 4 * history, 2) - 4 : 3;
			const length = number(lengths + repeats * NUMBER);
			const distance = repeats ? recent[which] : number(distances + (Math.min(length, 7) - 4) * NUMBER);
			if (distance > at || at + length > out.length) {
				throw new Error("a match is out of range");
			}
			for (let i = which; i > 0; i--) {
				recent[i] = recent[i - 1];
			}
			recent[0] = distance;
			for (const end = at + length; at < end; at++) {
				out[at] = out[at - distance];
			}
			history = ((history << 2) | (1 + repeats)) & 15;
		}
		if (state[NEXT] !== input.length) {
			throw new Error("its data does not end where it should");
		}
		return out;
	}

	function join(input) {
		const REST = 0, OPCODES = 1, SIZES = 2, LOCALS = 3, OFFSETS = 4, CALLEES = 5, CONSTANTS = 6, ADDRESSES = 7,
			RETURNS = 8, JUMPS = 9, TABLES = 10, HEADER = 11;
		const next = new Int32Array(HEADER + 1); // where each stream goes on

		function read(stream) {
			let value = 0;
			for (let shift = 0, byte = 128; byte >= 128; shift += 7) {
				byte = input[next[stream]++];
				value |= (byte & 127) << shift;
			}
			return value;
		}
		function readDifference(stream) {
			const zigzag = read(stream);
			return (zigzag >>> 1) ^ -(zigzag & 1);
		}

		next[HEADER] = 4;
		const out = new Uint8Array(read(HEADER));
		const lengths = Array.from({ length: HEADER }, () => read(HEADER));
		lengths.forEach((_, stream) => (next[stream] = stream ? next[stream - 1] + lengths[stream - 1] : next[HEADER]));
		let at = 0;

		function copy(stream, count) {
			for (let i = 0; i < count; i++) {
				out[at++] = input[next[stream]++];
			}
		}
		function copyNumber(stream) {
			let value = 0;
			for (let shift = 0, byte = 128; byte >= 128; shift += 7) {
				byte = out[at++] = input[next[stream]++];
				value |= (byte & 127) << shift;
			}
			return value;
		}
		// write writes a varint that is not negative. Its last byte is below limit: 128, or 64 if it has a sign.
		function write(value, limit) {
			for (; value >= limit; value = Math.floor(value / 128)) {
				out[at++] = value % 128 | 128;
			}
			out[at++] = value;
		}

		function body(index) {
			const end = copyNumber(SIZES) + at;
			for (let groups = copyNumber(OPCODES); groups > 0; groups--) {
				copyNumber(OPCODES);
				copy(OPCODES, 1);
			}
			let depth = 0;
			let counter = 0;
			while (at < end) {
				const op = (out[at++] = input[next[OPCODES]++]);
				if (op >= 0x20 && op <= 0x22) { // local.get, set and tee
					copyNumber(LOCALS);
				} else if (op >= 0x28 && op <= 0x3e) { // loads and stores
					copyNumber(OPCODES);
					copyNumber(OFFSETS);
				} else if (op === 0x42) { // i64.const
					copyNumber(CONSTANTS);
				} else if (op === 0x23 || op === 0x24 || (op >= 0x3f && op <= 0x41)) { // globals, memory and i32.const
					copyNumber(OPCODES);
				} else if (op === 0x0b) { // end
					depth--;
				} else if (op >= 0x02 && op <= 0x04) { // block, loop and if
					depth++;
					copy(OPCODES, 1);
				} else if (op === 0x0c || op === 0x0d) { // br and br_if
					const code = read(OPCODES);
					write(code < 3 ? depth - code : code - 3, 128);
				} else if (op === 0x0e) { // br_table
					for (let left = copyNumber(TABLES) + 1, label = 0; left > 0; left--) {
						label += readDifference(TABLES);
						write(label, 128);
					}
				} else if (op === 0x10) { // call
					copyNumber(CALLEES);
				} else if (op === 0x11) { // call_indirect
					copyNumber(OPCODES);
					copyNumber(OPCODES);
				} else if (op === 0x43 || op === 0x44) { // f32.const and f64.const
					copy(CONSTANTS, op === 0x43 ? 4 : 8);
				} else if (op === 0xf0) { // a jump
					out[at - 1] = 0x41;
					write(counter + readDifference(JUMPS), 64);
					out[at++] = 0x21;
					out[at++] = 0;
				} else if (op === 0xf1) { // an address
					out[at - 1] = 0x42;
					copyNumber(ADDRESSES);
				} else if (op === 0xf2) { // a return address
					out[at - 1] = 0x42;
					counter += readDifference(RETURNS);
					write((0x1000 + index) * 0x10000 + counter, 64);
				} else if (op === 0xfc) { // of these, memory.copy and memory.fill have immediates
					const kind = copyNumber(OPCODES);
					copy(OPCODES, kind === 10 ? 2 : kind === 11 ? 1 : 0);
				}
			}
		}

		copy(REST, 8);
		while (at < out.length) {
			const isCode = input[next[REST]] === 10;
			copy(REST, 1);
			const size = copyNumber(REST);
			if (!isCode) {
				copy(REST, size);
				continue;
			}
			for (let index = 0, count = copyNumber(REST); index < count; index++) {
				body(index);
			}
		}
		return out;
	}

	return (bytes) => {
		const decompressed = begins(bytes, "Clz1") ? decompress(bytes) : bytes;
		return begins(decompressed, "Cln1") ? join(decompressed) : decompressed;
	};
})();
