package check

// A topic is the stable id of a check. Users' scripts depend on these.
type topic string

const (
	entryPoint topic = "entry-point"
	build      topic = "build"
	imports    topic = "imports"

	lengthPrefix    topic = "length-prefix"
	lengthInBytes   topic = "length-in-bytes"
	byteOrder       topic = "byte-order"
	replySize       topic = "reply-size"
	strayPrint      topic = "stray-print"
	bufferedPrint   topic = "buffered-print"
	trailingNewline topic = "trailing-newline"
	flush           topic = "flush"
	startReply      topic = "start-reply"
	oneReply        topic = "one-reply"
	earlyExit       topic = "early-exit"
	crash           topic = "crash"

	legalCommands topic = "legal-commands"
	clampedValues topic = "clamped-values"

	seats   topic = "seats"
	backlog topic = "backlog"
	// scenarioPrefix comes before the name of each of the game's own scenarios.
	scenarioPrefix topic = "scenario/"

	startupTime  topic = "startup-time"
	replyTime    topic = "reply-time"
	sleeping     topic = "sleeping"
	memory       topic = "memory"
	memoryGrowth topic = "memory-growth"
	threads      topic = "threads"
	stderr       topic = "stderr"
	files        topic = "files"

	fullMatch topic = "match"
)

// A habit is a check that passes where no trial showed its fault.
type habit struct {
	topic topic
	// clean is the detail of a pass.
	clean string
}

var framingHabits = []habit{
	{lengthPrefix, "each reply has its length before it"},
	{lengthInBytes, "each length counts the bytes of its reply"},
	{byteOrder, "each length is big-endian"},
	{replySize, "no reply is too long"},
	{strayPrint, "nothing but replies on stdout"},
	{bufferedPrint, "no text waits in a buffer of stdout"},
	{trailingNewline, "no line break between replies"},
	{flush, "each reply is flushed"},
	{startReply, "answers its first input"},
	{oneReply, "one reply to each input"},
	{earlyExit, "runs until it is stopped"},
	{crash, "no crash"},
}

var commandHabits = []habit{
	{legalCommands, "each command is legal"},
	{clampedValues, "each value is within its range"},
}

var fileHabits = []habit{{files, "within the limit on files written"}}
