package main

import (
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"
)

// benchRabbit runs the game's own Go benchmarks, each over ten lively matches, in turns with the floor.
func benchRabbit(b *bench) {
	tests := b.path("bin/rabbit.test")
	b.output(exec.Command("go", "test", "-c", "-o", tests, "./logic/rabbit"))
	times, allocations := map[string][]time.Duration{}, map[string]string{}
	floor := b.alternate(b.floor(floorSeats, floorFrames, floorBytes), func() {
		report := b.output(b.oneCore(tests, "-test.run=^$", "-test.bench=Step|Frame", "-test.benchtime=108000x"))
		for line := range strings.Lines(string(report)) {
			// Name, runs, time, "ns/op", bytes, "B/op", allocations, "allocs/op".
			if fields := strings.Fields(line); len(fields) == 8 && fields[3] == "ns/op" {
				nanoseconds, err := strconv.ParseFloat(fields[2], 64)
				must(err)
				times[fields[0]] = append(times[fields[0]], time.Duration(nanoseconds))
				allocations[fields[0]] = fields[6]
			}
		}
	})[0]
	median := func(name string) time.Duration {
		if len(times[name]) == 0 {
			must(fmt.Errorf("%s gave no result", name))
		}
		return slices.Sorted(slices.Values(times[name][1:]))[b.turns/2]
	}
	const step = "BenchmarkStep/pieces-x1"
	exchange := floor / (floorSeats * floorFrames)
	b.ratio("a rules step / one exchange of the floor", median(step), exchange, "0.17 at most")
	b.report("allocations in a rules step", allocations[step], "0")
	b.ratio("a step with ten times the map pieces / a step", median(step+"0"), median(step), "10 at most")
	b.ratio("a frame's step, views, replies and record / one exchange", median("BenchmarkFrame"), exchange, "")
}
