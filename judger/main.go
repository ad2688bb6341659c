// Judger runs any Saiblo game locally, checks bots, shows replays and ranks a class.
package main

import (
	"os"

	"github.com/warren-judge/warren/judger/internal/arena"
	"github.com/warren-judge/warren/judger/internal/cli"
)

func main() {
	if len(os.Args) == 4 && os.Args[1] == arena.SampleArg {
		os.Exit(arena.PlaySample(os.Args[2], os.Args[3]))
	}
	os.Exit(cli.Main(os.Args[1:]))
}
