// Downloads a Colonnade game, runs it on the page's canvas, and shows why it has ended.
//
// The launcher and this script share two names. The script puts a replay that the player has chosen in the map
// colonnadeFiles, and asks a running game to end with the event "colonnadequit".
"use strict";
(() => {
	const settings = document.currentScript.dataset;
	const element = (id) => document.getElementById(id);

	const longestOutput = 64000; // the most characters of a game's output that are kept
	const failed = "The game has stopped because of an error.";

	let compiled; // a promise of the program's module
	let running; // a promise that is settled when the running game has ended
	let turn = 0; // counts the requests to start, so that only the latest is obeyed

	// cover shows a message over the canvas. Everything is set as text.
	function cover(message, { output = "", loading = false, choices = false } = {}) {
		element("message").textContent = message;
		element("output").textContent = output;
		element("output").hidden = !output;
		element("progress").hidden = !loading;
		element("choices").hidden = !choices;
		element("cover").hidden = false;
	}

	// obstacle returns why no game can run here, or nothing.
	function obstacle() {
		if (location.protocol === "file:") {
			return "This page was opened from a file, where a browser does not let it load the game. Serve its folder over HTTP, " +
				"for example with “python3 -m http.server --bind 127.0.0.1”, and open that address.";
		}
		if (!globalThis.WebAssembly) {
			return "This game needs WebAssembly, which this browser lacks or has turned off.";
		}
		if (!globalThis.Go) {
			return "The game could not be loaded: wasm_exec.js is missing.";
		}
		const context = document.createElement("canvas").getContext("webgl2");
		if (!context) {
			return "This game needs WebGL2, which this browser lacks or has turned off. Turn on hardware acceleration, or try another browser.";
		}
		context.getExtension("WEBGL_lose_context")?.loseContext();
	}

	// download returns the program, unpacked.
	async function download() {
		const response = await fetch(settings.program);
		if (!response.ok) {
			throw new Error(`${response.url}: the server answered ${response.status} ${response.statusText}`);
		}
		const reader = response.body.getReader();
		const bytes = new Uint8Array(Number(settings.size));
		let received = 0;
		for (let part = await reader.read(); !part.done; part = await reader.read()) {
			if (received + part.value.length <= bytes.length) {
				bytes.set(part.value, received);
			}
			received += part.value.length;
			showProgress(received / bytes.length);
		}
		if (received !== bytes.length) {
			throw new Error(`${response.url} has ${received} bytes in place of ${bytes.length}; it was cut short, or is from another version`);
		}

		await new Promise((painted) => setTimeout(painted, 20)); // unpacking holds the page up
		try {
			return unpack(bytes);
		} catch (error) {
			throw new Error(`${response.url} is damaged: ${error.message}`);
		}
	}

	function showProgress(fraction) {
		element("progress").value = fraction;
		if (!element("progress").hidden) {
			element("message").textContent = fraction < 1 ? `Loading… ${Math.floor(100 * fraction)}%` : "Starting…";
		}
	}

	// run plays the game to its end, and returns its exit status and what it printed.
	async function run(instance, go) {
		const result = { status: 0, printed: "", complaints: "", lastComplaint: "" };
		const decoder = new TextDecoder();
		const writeToConsole = fs.writeSync;
		fs.writeSync = (descriptor, bytes) => {
			const text = decoder.decode(bytes);
			if (descriptor === 1) {
				result.printed = (result.printed + text).slice(-longestOutput);
			} else {
				result.complaints = (result.complaints + text).slice(-longestOutput);
				result.lastComplaint = text;
			}
			return writeToConsole.call(fs, descriptor, bytes);
		};

		// A trap or an exception, such as a full call stack, leaves the program without an exit. It comes out of
		// whichever event had resumed the program. Events that arrive after the end are dropped.
		const resume = go._resume;
		await new Promise((ended) => {
			const crash = (error) => {
				go.exited = true;
				result.lastComplaint = String(error);
				result.status = 2;
				ended();
			};
			go._resume = () => {
				try {
					if (!go.exited) {
						resume.call(go);
					}
				} catch (error) {
					crash(error);
				}
			};
			go.exit = (status) => (result.status = status);
			go.run(instance).then(ended, crash);
		});
		go._scheduledTimeouts.forEach((timer) => clearTimeout(timer));
		fs.writeSync = writeToConsole;
		return result;
	}

	// start ends the running game, if there is one, and starts another with the given flags.
	async function start(flags) {
		const mine = ++turn;
		dispatchEvent(new Event("colonnadequit"));
		await running;
		cover(element("progress").value < 1 ? "Loading…" : "Starting…", { loading: true });
		const go = new Go();
		go.argv = ["game", ...flags];
		let instance;
		try {
			instance = await WebAssembly.instantiate(await compiled, go.importObject);
		} catch (error) {
			cover("The game could not be loaded. Reload the page to try again.", { output: String(error) });
			return;
		}
		if (mine !== turn) {
			return;
		}

		element("game").replaceWith(element("game").cloneNode()); // an earlier game may have left its context in any state
		element("cover").hidden = true;
		running = run(instance, go);
		const result = await running;
		if (document.fullscreenElement) {
			document.exitFullscreen(); // or the message may be behind the canvas
		}
		if (result.status === 0) {
			cover("The game has ended.", { output: result.printed, choices: true });
		} else {
			// The launcher prints its error last, in one piece. Go prints a panic in many.
			const panic = result.complaints.search(/^(panic|fatal error): /m);
			cover(failed, { output: panic < 0 ? result.lastComplaint : result.complaints.slice(panic), choices: true });
		}
	}

	const play = () => start(JSON.parse(settings.flags));

	async function watch(file) {
		try {
			const name = `./${file.name}`; // so that no name looks like a flag
			globalThis.colonnadeFiles = new Map([[name, new Uint8Array(await file.arrayBuffer())]]);
			start(["-replay", name]);
		} catch (error) {
			alert(`${file.name} cannot be read: ${error.message}`); // a cover would hide a game that is still running
		}
	}

	function listen() {
		element("play").onclick = () => {
			const address = new URL(location);
			if (!address.search) {
				play();
				return;
			}
			address.search = ""; // its flags may be what ended the game
			location.assign(address);
		};
		element("pick").onclick = () => element("file").click();
		element("file").onchange = (event) => {
			const [file] = event.target.files;
			event.target.value = ""; // so that the same file can be chosen again
			if (file) {
				watch(file);
			}
		};
		addEventListener("dragover", (event) => event.preventDefault());
		addEventListener("drop", (event) => {
			event.preventDefault();
			const [file] = event.dataTransfer.files;
			// Watching ends the game, so a slip of the mouse must not do it.
			if (file && (!element("cover").hidden || confirm(`End this game, and watch ${file.name}?`))) {
				watch(file);
			}
		});
	}

	const reason = obstacle();
	if (reason) {
		cover(reason);
		return;
	}
	listen();
	compiled = download().then((bytes) => WebAssembly.compile(bytes));
	if (new URLSearchParams(location.search).get("replay") === "") {
		compiled.catch(() => {}); // start reports it
		cover("Choose a replay, or drop its file here.", { choices: true });
	} else {
		play();
	}
})();
