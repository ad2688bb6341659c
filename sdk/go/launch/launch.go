// Package launch runs a bot as a process. Importing it sends all that the program prints to stderr, from the start,
// so that no print can break the framing.
package launch

import (
	"fmt"
	"io"
	"os"
)

var replies = claimStdout()

// claimStdout changes the file that os.Stdout points to, and so also redirects loggers that hold the pointer.
func claimStdout() *os.File {
	original := *os.Stdout
	*os.Stdout = *os.Stderr
	return &original
}

// Main plays on the process's real stdin and stdout, and exits with 1 on an error.
func Main(play func(in io.Reader, out io.Writer) error) {
	if err := play(os.Stdin, replies); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
