package check

import (
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// locate finds the line of the bot's source that a log blames: a compiler's first error, or a traceback's last frame.
func locate(bot, log string) (file string, line int) {
	frames := regexp.MustCompile(`File "([^"\n]+)", line (\d+)`).FindAllStringSubmatch(log, -1)
	slices.Reverse(frames)
	compilerErrors := regexp.MustCompile(`(?m)^(.+?):(\d+):\d+: (?:fatal )?error`).FindAllStringSubmatch(log, -1)
	for _, place := range append(compilerErrors, frames...) {
		if file = sourceOf(bot, place[1]); file != "" {
			line, _ = strconv.Atoi(place[2])
			return file, line
		}
	}
	return "", 0
}

// sourceOf maps a path in the copy that ran to the user's own file, or to nothing.
func sourceOf(bot, copied string) string {
	copied = filepath.ToSlash(copied)
	info, err := os.Stat(bot)
	switch {
	case err != nil || strings.Contains(copied, "/lib/python"):
		return ""
	case !info.IsDir():
		if name := path.Base(copied); name == filepath.Base(bot) || name == "main.py" && path.Ext(bot) == ".py" {
			return bot
		}
		return ""
	}
	for rest, more := copied, true; more; _, rest, more = strings.Cut(rest, "/") {
		file := filepath.Join(bot, rest)
		if info, err := os.Stat(file); filepath.IsLocal(rest) && err == nil && !info.IsDir() {
			return file
		}
	}
	return ""
}
