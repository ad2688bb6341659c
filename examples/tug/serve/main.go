// Serve hosts the tug of war alone, for trying it with judger run --logic.
package main

import (
	"log"
	"os"

	"github.com/rs/zerolog"

	"github.com/warren-judge/warren/examples/tug"
	"github.com/warren-judge/warren/saiblo"
)

func main() {
	options := saiblo.Options{Find: func(string) (*saiblo.Game, error) { return tug.Game, nil }, Log: zerolog.New(os.Stderr)}
	if err := saiblo.Serve(saiblo.NewStdio(os.Stdin, os.Stdout), options); err != nil {
		log.Fatal(err)
	}
}
