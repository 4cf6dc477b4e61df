// What the fragments of rendering.md take for granted.
package given

var app *engine.App
