// What the fragments of sprites.md take for granted.
package given

var app *engine.App
