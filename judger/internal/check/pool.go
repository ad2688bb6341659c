package check

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/warren-judge/warren/proto"
)

const (
	// maxBusy bounds the trials that compute at one time, each of which may use a bot's whole memory.
	maxBusy = 4
	// waitingMemory bounds the bots that sleep or hang side by side.
	waitingMemory = 1 << 30
)

// playAll plays the probes, and the other trials unless the bot could not get through a quiet start.
func (c *checker) playAll(ctx context.Context) error {
	p := &pool{checker: c, busy: min(runtime.GOMAXPROCS(0), maxBusy)}
	if err := p.play(ctx, c.trials[:probes], probes); err != nil {
		return err
	}
	probe := c.trials[bufferedProbe].witnesses[0]
	if probe.player.EndState != proto.OK {
		return nil
	}
	// The match is the longest, so it starts first.
	rest := slices.Clone(c.trials[probes:])
	slices.Reverse(rest)
	for _, t := range rest {
		t.unbuffered = t.scenario != nil && c.trials[unbufferedProbe].ended(proto.OK)
	}
	return p.play(ctx, rest, max(p.busy, int(waitingMemory/max(probe.player.PeakMemory, 1<<20))))
}

// ended reports whether the trial was played, and left every process of the bot in that state.
func (t *trial) ended(state proto.EndState) bool {
	return t.witnesses != nil && !slices.ContainsFunc(t.witnesses, func(w *witness) bool { return w.player.EndState != state })
}

type pool struct {
	checker *checker
	busy    int
	done    atomic.Int64
}

// play gives each trial a core. One whose bot is blocked hands it on, so that all the waiting is done at once.
func (p *pool) play(ctx context.Context, trials []*trial, mostAlive int) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	cores, alive := make(chan struct{}, p.busy), make(chan struct{}, mostAlive)
	var group sync.WaitGroup
	for _, t := range trials {
		alive <- struct{}{}
		cores <- struct{}{}
		if ctx.Err() != nil {
			break
		}
		group.Go(func() {
			yield := sync.OnceFunc(func() { <-cores })
			if err := p.checker.play(ctx, t, yield); err != nil {
				cancel(err)
			}
			p.checker.Progress(int(p.done.Add(1)), len(p.checker.trials))
			yield()
			<-alive
		})
	}
	group.Wait()
	return context.Cause(ctx)
}
