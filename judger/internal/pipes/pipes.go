// Package pipes serves many child pipes from one goroutine, and never blocks on any of them.
package pipes

const chunkSize = 64 << 10

// Inlet is a pipe that a child writes.
type Inlet struct {
	// Ended is true once every writer has closed the pipe and all of it has been taken.
	Ended bool
	take  func(chunk []byte)
	inletState
}
