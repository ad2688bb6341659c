package main

import (
	"fmt"
	"time"
)

// benchStart plays one frame, so that a match is little but its bots' starts and stops.
// The figure also holds a quarter of the judger's own start, so the true cost is lower.
func benchStart(b *bench) {
	match := func(flags ...string) func() {
		return func() { b.play(b.oneCore(b.runArgs(b.idle, 1, flags...)...), 1) }
	}
	times := b.alternate(b.floor(floorSeats, 1, floorBytes), match(), match("--no-sandbox"))
	overBare := func(took time.Duration) string { return fmt.Sprintf("+%s", short((took-times[0])/floorSeats)) }
	b.report("a native bot's start and stop over a bare one, sandboxed", overBare(times[1]), "10 ms at most")
	b.report("the same with --no-sandbox", overBare(times[2]), "")
}
