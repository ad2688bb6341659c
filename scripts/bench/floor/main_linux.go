// Floor is the least that any judger must do: "floor BOT SEATS FRAMES BYTES" writes a line to each bot in turn, and
// reads its reply and its CPU clock.
package main

import (
	"bytes"
	"log"
	"os"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

type bot struct{ pid, input, output int }

func must[Value any](value Value, err error) Value {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func start(path string) bot {
	var input, output [2]int
	must(0, unix.Pipe2(input[:], unix.O_CLOEXEC))
	must(0, unix.Pipe2(output[:], unix.O_CLOEXEC))
	files := []uintptr{uintptr(input[0]), uintptr(output[1])}
	return bot{must(syscall.ForkExec(path, []string{path}, &syscall.ProcAttr{Files: files})), input[1], output[0]}
}

func main() {
	bots := make([]bot, must(strconv.Atoi(os.Args[2])))
	for i := range bots {
		bots[i] = start(os.Args[1])
	}
	line := append(bytes.Repeat([]byte("x"), must(strconv.Atoi(os.Args[4]))-1), '\n')
	reply := make([]byte, 4096)
	var clock unix.Timespec
	for range must(strconv.Atoi(os.Args[3])) {
		for _, bot := range bots {
			must(unix.Write(bot.input, line))
			must(unix.Read(bot.output, reply))
			// This is clock_getcpuclockid(pid).
			must(0, unix.ClockGettime(int32(^bot.pid<<3|2), &clock))
		}
	}
}
