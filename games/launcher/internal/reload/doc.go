// Package reload is the game's side of `colonnade dev`. It is a [core.Feature] that does nothing unless that command,
// the supervisor, has started the program. A build for the browser does not import it.
//
// A session is a series of programs, each of which leaves three things to the next, as files in the session's folder:
//
//   - worlds, which are encoded snapshots, as saves hold them;
//   - the history, which lists the latest worlds with the input that followed each; the last is the one to go on from;
//   - the surroundings: the window's place, the inspector's address, and whether the game is paused.
//
// A program stores a world about once a second, so that the next loses little even if this one crashes outright.
// It leaves the history as it found it until it has finished a tick, so code that fails at once does no harm.
package reload
