// What the fragments of lights.md take for granted.
package given

var app *engine.App
