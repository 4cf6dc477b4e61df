// What the fragments of effects.md take for granted.
package given

var app *engine.App
