//go:build go1.27

package deep

const standInsHold = false // see standin_on.go
