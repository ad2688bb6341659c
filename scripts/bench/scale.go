package main

import (
	"fmt"
	"math"
	"strings"

	"github.com/warren-judge/warren/logic/rabbit"
	"github.com/warren-judge/warren/saiblo"
)

// benchScale gives each kind of job ten times the work.
func benchScale(b *bench) {
	const target = "10 at most"
	lasting := b.write("lasting.json", `{"rules":{"idlePenalty":0}}`)
	long := func(frames int, flags ...string) []string {
		return b.runArgs(b.idle, frames, append(flags, "--config", lasting)...)
	}
	times := b.alternate(
		func() { b.play(b.oneCore(long(floorFrames)...), floorFrames) },
		func() { b.play(b.oneCore(long(10*floorFrames)...), 10*floorFrames) })
	b.ratio("run, ten times the frames", times[1], times[0], target)
	for _, name := range []string{"logic", "judger"} {
		peak := func(frames int) float64 { return b.peakMB(b.command(long(frames, "--logic", b.logic)...), name) }
		b.report("memory of "+name+", and with ten times the frames", fmt.Sprintf("%.0f MB, %.0f MB", peak(floorFrames), peak(10*floorFrames)), "flat")
	}

	onMap := func(pieces int) func() {
		args := b.runArgs("builtin:brawler", 1500, "--map", b.pebbles(pieces))
		return func() { b.output(b.oneCore(args...)) }
	}
	times = b.alternate(onMap(200), onMap(2000))
	b.ratio("run, 2000 map pieces / 200", times[1], times[0], target)

	times = b.alternate(backlogs(6), backlogs(60))
	b.ratio("the logic's work for 1000 backlogs of 60 frames / of 6", times[1], times[0], target)

	flood := b.write("flood.py", `import os
while True:
    os.write(2, b"x" * 65536)
    os.write(1, b"\0\0\0\2[]" * 10000)
`)
	// This one stays just within the cap on its output, and so plays on until its input has piled up.
	deaf := b.write("deaf.py", `import sys, time
sys.stdout.buffer.write(b"\0\0\0\2[]" * 170000)
sys.stdout.buffer.flush()
time.sleep(60)
`)
	for _, bot := range [][2]string{{"flood it", flood}, {"never read", deaf}} {
		peak := 0.0
		for range b.turns {
			peak = max(peak, b.peakMB(b.command(b.judger, "run", "--game", "thuai6", "--out", "flood", bot[1], bot[1]), "judger"))
		}
		b.report("the most memory of judger while ten bots "+bot[0], fmt.Sprintf("%.0f MB", peak), "under 100 MB")
	}
}

// pebbles writes a map with so many small rocks in a ring round the starts.
func (b *bench) pebbles(count int) string {
	var rocks []string
	for i := range count {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(count))
		x, y := 720+700*cos, 410+395*sin
		rocks = append(rocks, fmt.Sprintf(`[[{"x":%.1f,"y":%.1f},{"x":%.1f,"y":%.1f},{"x":%.1f,"y":%.1f}]]`, x, y, x+6, y, x, y+6))
	}
	return b.write(fmt.Sprintf("pebbles%d.json", count), `{"width":1440,"height":820,"borders":[],"blocks":[`+strings.Join(rocks, ",")+"]}")
}

func backlogs(frames int) func() {
	scenario := saiblo.Scenario{
		Setup:  saiblo.Setup{Seats: floorSeats, Frames: 1000 * frames, Rules: []byte(`{"idlePenalty":0}`)},
		Script: func(saiblo.World, int, int) (string, int) { return "[]", frames },
	}
	return func() { must(saiblo.Rehearse(rabbit.Game, scenario, nil, func([]byte, saiblo.World) {})) }
}
