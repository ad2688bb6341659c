package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
)

func benchCheck(b *bench) {
	for _, game := range []string{"rabbit", "thuai6"} {
		starter := "check-" + game
		b.output(b.command(b.judger, "new", starter, "--game", game))
		times := b.alternate(
			b.job(b.judger, "check", starter, "--game", game),
			b.job(b.judger, "run", starter, "--game", game, "--seed", "1", "--out", starter+"-match"))
		target := map[string]string{"rabbit": "3 at most, and about 10s", "thuai6": "3 at most"}[game]
		b.ratio("check of the "+game+" starter / one of its matches", times[0], times[1], target)
	}
	benchWaiting(b)
	benchVerify(b)
}

func (b *bench) job(argv ...string) func() { return func() { b.output(b.command(argv...)) } }

// benchWaiting times bots that would wait in every scenario or every frame.
func benchWaiting(b *bench) {
	check := func(name, condition, wait string) func() {
		bot := b.write("check-"+name+".py", fmt.Sprintf(`import sys, time
for number, line in enumerate(sys.stdin.buffer):
    if %s:
        %s
    sys.stdout.buffer.write(b"\0\0\0\2[]")
    sys.stdout.buffer.flush()
`, condition, wait))
		return func() {
			if output, _ := b.command(b.judger, "check", bot).Output(); !bytes.Contains(output, []byte("The check of")) {
				must(fmt.Errorf("the check of %s did not finish", bot))
			}
		}
	}
	times := b.alternate(check("sound", "False", "pass"), check("hangs", "number == 15", "time.sleep(60)"),
		check("spins", "number == 15", "while True: pass"), check("sleeps", "True", "time.sleep(0.02)"))
	b.report("check of a bot that hangs in each long run, over a sound one", short(times[1]-times[0]), "one wait of 5s")
	b.report("check of a bot that spins in each long run, over a sound one", short(times[2]-times[0]), "one wait of 2s")
	b.report("check of a bot that sleeps in each frame, over a sound one", short(times[3]-times[0]), "one wait of 2s")
}

func benchVerify(b *bench) {
	replay := b.play(b.command(b.runArgs(b.idle, floorFrames)...), floorFrames).Replay
	text, err := os.ReadFile(replay)
	must(err)
	var tree any
	must(json.Unmarshal(text, &tree))
	text, err = json.MarshalIndent(tree, "", "  ")
	must(err)
	sorted := b.write("check-sorted.json", string(text))
	oneCore := func(args ...string) func() {
		return func() { b.output(b.oneCore(append([]string{b.judger}, args...)...)) }
	}
	const played, long = "check-rabbit-match/replay.json", "check-thuai6-match/replay.json"
	times := b.alternate(b.floor(floorSeats, floorFrames, floorBytes), oneCore("verify", replay), oneCore("verify", sorted),
		oneCore("debug", replay, "--seat", "0", b.idle), oneCore("verify", played), oneCore("verify", long))
	b.ratio("verify, one core / floor", times[1], times[0], "2 at most")
	b.ratio("verify, re-indented with sorted keys / floor", times[2], times[0], "")
	b.ratio("debug of one seat / floor", times[3], times[0], "")
	b.report("verify of the rabbit starter's match", short(times[4]), "")
	b.report("verify of the thuai6 starter's match", short(times[5]), "")
	for _, file := range []struct{ name, path string }{{"rabbit", played}, {"thuai6", long}, {"re-indented", sorted}} {
		peak := b.peakMB(b.command(b.judger, "verify", file.path), "judger")
		b.report("memory of verify, "+file.name, fmt.Sprintf("%.0f MB", peak), "under 50 MB")
	}
}
