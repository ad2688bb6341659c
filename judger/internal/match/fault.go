package match

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/warren-judge/warren/judger/internal/process"
	"github.com/warren-judge/warren/proto"
	"github.com/warren-judge/warren/proto/jsonwire"
)

// Cause is a stable id for a fault that the judger saw.
type Cause string

// The causes, by end state.
const (
	NotStarted   Cause = "not-started" // RE
	Crashed      Cause = "crashed"
	ClosedOutput Cause = "closed-output"
	Processes    Cause = "processes"

	Exited Cause = "exited" // EXIT
	Memory Cause = "memory" // MLE

	Computing    Cause = "computing" // TLE
	Blocked      Cause = "blocked"
	BlockedTotal Cause = "blocked-total"
	Unflushed    Cause = "unflushed"
	Unfinished   Cause = "unfinished"
	NotReading   Cause = "not-reading"

	Unframed        Cause = "unframed" // OLE, or TLE where the text stayed in a buffer
	StrayText       Cause = "stray-text"
	TrailingNewline Cause = "trailing-newline"
	ShortLength     Cause = "short-length"
	ByteOrder       Cause = "byte-order"
	TooLong         Cause = "too-long"
	Flood           Cause = "flood"
	Scratch         Cause = "scratch"
)

type fault struct {
	state                 proto.EndState
	cause                 Cause
	reason, evidence, fix string
	// tentative marks a time-out on a seat that had replied. The logic may just have been slow to move on.
	tentative bool
	// told is whether the logic has heard of it.
	told bool
}

func newFault(state proto.EndState, cause Cause, format string, args ...any) *fault {
	return &fault{state: state, cause: cause, reason: fmt.Sprintf(format, args...)}
}

// kind is the nearest of the three errors that a logic can be told.
func (f *fault) kind() proto.EndState {
	if f.state == proto.TimeLimit || f.state == proto.OutputLimit {
		return f.state
	}
	return proto.RunError
}

const framingFix = `body = json.dumps(reply).encode()
sys.stdout.buffer.write(len(body).to_bytes(4, "big") + body)
sys.stdout.buffer.flush()`

func quote(data []byte) string {
	const shown = 80
	if len(data) > shown {
		return strconv.Quote(string(data[:shown])) + "..."
	}
	return strconv.Quote(string(data))
}

func startsJSON(output []byte) bool { return len(output) > 0 && (output[0] == '{' || output[0] == '[') }

// printedReply reports whether the output starts with a whole line of JSON.
func printedReply(output []byte) bool {
	line, _, _ := bytes.Cut(output, []byte("\n"))
	return startsJSON(line) && jsonwire.Check(line) == nil
}

// framingFault explains output that does not start with a length within the limit.
func framingFault(output []byte, limit int) *fault {
	header := append(slices.Clone(output[:min(len(output), proto.LengthSize)]), 0, 0, 0, 0)
	length, reversed := int32(binary.BigEndian.Uint32(header)), int(binary.LittleEndian.Uint32(header))
	// A real length starts with a zero byte, so this is what came between two packets.
	text, _, _ := bytes.Cut(output, []byte{0})
	first, _ := utf8.DecodeRune(text)
	var f *fault
	switch {
	case printedReply(output):
		f = newFault(proto.OutputLimit, Unframed, "printed a reply with no length before it, so its text was read as one")
		f.fix = framingFix
	case len(text) > 0 && reversed == len(output)-proto.LengthSize && reversed <= limit:
		f = newFault(proto.OutputLimit, ByteOrder, "wrote a reply's length in the wrong byte order: it must be big-endian")
	case len(text) > 0 && len(bytes.TrimSpace(text)) == 0:
		f = newFault(proto.OutputLimit, TrailingNewline, "wrote a line break outside a reply, which was read as a length")
	case bytes.HasSuffix(text, []byte("}")) || bytes.HasSuffix(text, []byte("]")):
		f = newFault(proto.OutputLimit, ShortLength, "wrote more than a reply's length said: count bytes, not characters")
	case first != utf8.RuneError:
		f = newFault(proto.OutputLimit, StrayText, "printed text to stdout, which was read as a length: print to stderr")
	default:
		f = newFault(proto.OutputLimit, TooLong, "announced a reply of %d bytes, and the limit is %d", length, limit)
	}
	f.evidence = quote(output)
	return f
}

// blockedFault explains a bot that waited instead of replying, from what it wrote in time and what it wrote in all once
// its input was closed.
func blockedFault(waited time.Duration, inTime int, output []byte, limit int) *fault {
	f := newFault(proto.TimeLimit, Blocked, "was blocked, not computing, for %.1f s with no reply", waited.Seconds())
	_, size, err := proto.CutPacket(output, limit)
	switch {
	case len(output) == 0:
		return f
	case printedReply(output):
		f.cause, f.fix = Unframed, framingFix
		f.reason += ": it printed one with no length before it, and did not flush"
	case inTime > 0 && inTime < proto.LengthSize && output[0] != 0:
		return framingFault(output, limit) // text too short to have been read as a length
	case size > 0:
		f.cause, f.reason = Unflushed, f.reason+": one came once its input was closed, so flush stdout, and wait for no more input than was sent"
	case inTime > 0 && err == nil:
		f.cause, f.reason = Unfinished, f.reason+": it wrote less than its reply's length said"
	}
	f.evidence = quote(output)
	return f
}

// outOfMemory is what runtimes say when an allocation is refused. The peak is then small, so it is the only sign.
var outOfMemory = []string{"MemoryError", "bad_alloc", "out of memory", "annot allocate memory", "memory allocation of"}

func breachFault(breach process.Breach, limits process.Limits) *fault {
	switch breach {
	case process.Memory:
		return newFault(proto.MemoryLimit, Memory, "ran out of memory: the limit is %d MB", limits.Memory>>20)
	case process.Processes:
		return newFault(proto.RunError, Processes, "ran more than %d processes", limits.Processes)
	case process.Scratch:
		return newFault(proto.OutputLimit, Scratch, "wrote more than %d MB of files", limits.Scratch>>20)
	}
	return nil
}

// exitFault explains why a stopped program's output ended.
func exitFault(exit process.Exit, stderr string, limits process.Limits) *fault {
	crashed := exit.Code != 0 || exit.Signal != ""
	// Python's last line names what it died of. An earlier one may tell of an error that it survived.
	traceback := strings.Contains(stderr, `  File "`)
	if traceback && exit.Signal == "" {
		stderr = stderr[strings.LastIndexByte(stderr, '\n')+1:]
	}
	switch {
	case exit.Breach != process.None:
		return breachFault(exit.Breach, limits)
	case crashed && slices.ContainsFunc(outOfMemory, func(sign string) bool { return strings.Contains(stderr, sign) }):
		return breachFault(process.Memory, limits)
	case exit.Killed:
		return newFault(proto.RunError, ClosedOutput, "closed its stdout")
	case exit.Signal != "":
		return newFault(proto.RunError, Crashed, "crashed with %s", exit.Signal)
	case crashed && traceback:
		return newFault(proto.RunError, Crashed, "crashed with exit code %d: %.200s", exit.Code, stderr)
	case crashed:
		return newFault(proto.RunError, Crashed, "crashed with exit code %d", exit.Code)
	}
	return newFault(proto.Exited, Exited, "ended by itself while it still had to play")
}
