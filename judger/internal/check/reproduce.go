package check

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/warren-judge/warren/saiblo"
	"github.com/warren-judge/warren/saiblo/replay"
)

// runCommand plays the check's match again.
func (c *checker) runCommand() string {
	copies := 1
	if c.arena.Game == nil {
		copies = c.Copies
	}
	return c.Command("run", append([]string{"--seed", strconv.FormatInt(c.Seed, 10)}, slices.Repeat([]string{c.Bot}, copies)...)...)
}

// debugCommand saves the trial's replay, and feeds it to the bot. Buffering matters only to a fault in the framing.
func (c *checker) debugCommand(w *witness, framing bool) string {
	unbuffered := framing && w.trial.unbuffered
	if c.arena.Game == nil && !unbuffered {
		return c.runCommand()
	}
	path := filepath.Join(c.Out, filepath.Base(c.bot.Name+"-"+w.trial.name+".json"))
	// A folder that cannot be written must not cost the report.
	if c.arena.Game == nil || c.save(w.trial, path) != nil {
		return c.Command("check", c.Bot)
	}
	args := []string{path, "--seat", strconv.Itoa(w.seat), c.Bot}
	if unbuffered {
		args = append(args, "--unbuffered")
	}
	return c.Command("debug", args...)
}

func (c *checker) save(t *trial, path string) (err error) {
	if t.saved {
		return nil
	}
	if err := os.MkdirAll(c.Out, 0o777); err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	defer func() {
		err = errors.Join(err, file.Close())
		t.saved = err == nil
	}()
	if t.scenario != nil {
		return saiblo.Rehearse(c.arena.Game, *t.scenario, replay.NewWriter(file), func([]byte, saiblo.World) {})
	}
	played, err := os.Open(t.replay)
	if err != nil {
		return err
	}
	defer played.Close()
	_, err = io.Copy(file, played)
	return err
}
