// What the fragments of tilelayers.md take for granted.
package given

var app *engine.App
