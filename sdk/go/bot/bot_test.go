package bot_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/warren-judge/warren/sdk/go/bot"
)

const start = `{"commandType":"startGame","data":"兔"}` + "\n"

func play(input string) (string, error) {
	var out bytes.Buffer
	err := bot.Play(iotest.HalfReader(strings.NewReader(input)), &out,
		func(name string) []byte { return []byte(name) },
		func(frames []int) []byte { return fmt.Append(nil, len(frames)) })
	return out.String(), err
}

func TestEachLineGetsOneReplyWithItsLengthInBytes(t *testing.T) {
	long := `{"commandType":"refreshData","data":[` + strings.Repeat("1,", 99999) + "1]}\n"
	got, err := play(start + `{"commandType":"refreshData","data":[1,2]}` + "\r\n" + long)
	if want := "\x00\x00\x00\x03兔" + "\x00\x00\x00\x012" + "\x00\x00\x00\x06100000"; got != want || err != nil {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestBadInputIsAnError(t *testing.T) {
	for input, want := range map[string]string{
		"hello\n":                       "reading startGame",
		`{"commandType":"refreshData"}`: `want startGame, got "refreshData"`,
		start + `{"commandType":"refreshData","data":[]}`: "no frame",
	} {
		if _, err := play(input); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", input, err, want)
		}
	}
}
