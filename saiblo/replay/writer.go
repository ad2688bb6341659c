package replay

import (
	"fmt"
	"hash/crc32"
	"io"

	"github.com/warren-judge/warren/proto/jsonwire"
)

// flushSize trades system calls against the frames that a killed logic loses.
const flushSize = 64 << 10

// Writer streams a replay. After a failed write it keeps the error for Finish and lets the match go on.
type Writer struct {
	// Watch, if set, gets the header, each frame and the result as JSON objects, valid during the call.
	Watch func(object []byte)

	out     io.Writer
	pending []byte
	frames  int
	sum     uint32
	err     error
}

// NewWriter writes to out.
func NewWriter(out io.Writer) *Writer { return &Writer{out: out} }

// Start writes the first line.
func (w *Writer) Start(header Header) {
	object := w.encode(header)
	w.watch(object)
	w.pending = append(append(w.pending, object[:len(object)-1]...), `,"history":[`...)
	w.flush()
}

// Frame writes a line of history. Record appends the game's members and returns the frame's events.
func (w *Writer) Frame(frame int, record func(dst []byte) ([]byte, []Event), scores []int, replies []Reply) {
	if w.frames > 0 {
		w.pending = append(w.pending, ',')
	}
	w.frames++
	start := len(w.pending) + 1
	line, events := record(append(jsonwire.AppendInt(append(w.pending, "\n{\"frame\":"...), frame), ','))
	line = jsonwire.AppendInts(append(line, `,"scores":`...), scores)
	line = appendList(line, `,"events":[`, events, appendEvent)
	line = appendList(line, `,"replies":[`, replies, appendReply)
	line = append(line, '}')
	w.pending = line
	w.watch(w.pending[start:])
	if len(w.pending) >= flushSize {
		w.flush()
	}
}

// Finish writes the last line, and returns the first error of any write.
func (w *Writer) Finish(result Result) error {
	w.flush()
	ending := struct {
		Result Result `json:"result"`
	}{result}
	ending.Result.Checksum = ""
	sum := crc32.Update(w.sum, crc32.IEEETable, appendLastLine(nil, w.encode(ending)))
	ending.Result.Checksum = fmt.Sprintf("%08x", sum)
	object := w.encode(ending)
	w.watch(object)
	w.pending = appendLastLine(w.pending, object)
	w.flush()
	return w.err
}

func appendLastLine(dst, object []byte) []byte {
	return append(append(append(dst, "\n],"...), object[1:]...), '\n')
}

func (w *Writer) encode(value any) []byte {
	object, err := jsonwire.Marshal(value)
	if err != nil {
		w.err, object = err, []byte("{}")
	}
	return object
}

func (w *Writer) watch(object []byte) {
	if w.Watch != nil {
		w.Watch(object)
	}
}

func (w *Writer) flush() {
	w.sum = crc32.Update(w.sum, crc32.IEEETable, w.pending)
	if w.err == nil {
		_, w.err = w.out.Write(w.pending)
	}
	w.pending = w.pending[:0]
}

func appendList[Item any](dst []byte, opening string, items []Item, appendItem func([]byte, *Item) []byte) []byte {
	if len(items) == 0 {
		return dst
	}
	dst = append(dst, opening...)
	for i := range items {
		dst = append(appendItem(dst, &items[i]), ',')
	}
	dst[len(dst)-1] = ']'
	return dst
}

func appendEvent(dst []byte, event *Event) []byte {
	dst = jsonwire.AppendString(append(dst, `{"type":`...), event.Type)
	dst = jsonwire.AppendInt(append(dst, `,"seat":`...), event.Seat)
	dst = jsonwire.AppendInt(append(dst, `,"other":`...), event.Other)
	if event.Points != 0 {
		dst = jsonwire.AppendInt(append(dst, `,"points":`...), event.Points)
	}
	if event.Detail != "" {
		dst = jsonwire.AppendString(append(dst, `,"detail":`...), event.Detail)
	}
	return append(dst, '}')
}

func appendReply(dst []byte, reply *Reply) []byte {
	dst = jsonwire.AppendInt(append(dst, `{"seat":`...), reply.Seat)
	dst = jsonwire.AppendFloat(append(dst, `,"ms":`...), reply.Millis)
	dst = jsonwire.AppendInt(append(dst, `,"cost":`...), reply.Cost)
	dst = jsonwire.AppendString(append(dst, `,"content":`...), reply.Content)
	if reply.Fault != "" {
		dst = jsonwire.AppendString(append(dst, `,"fault":`...), string(reply.Fault))
	}
	return append(dst, '}')
}
