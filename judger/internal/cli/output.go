package cli

import (
	"encoding/json"
	"fmt"
	"os"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"
	"github.com/spf13/cobra"
	"golang.org/x/term"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

func printJSON(cmd *cobra.Command, value any) error {
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// newTable returns a table that Render prints. Its cells must be free of control codes.
func newTable(cmd *cobra.Command) table.Writer {
	writer := table.NewWriter()
	writer.SetOutputMirror(cmd.OutOrStdout())
	style := table.StyleDefault
	style.Options = table.OptionsNoBordersAndSeparators
	style.Format.Header = text.FormatDefault
	style.Box.PaddingLeft, style.Box.PaddingRight = "", "  "
	if isTerminal(os.Stdout) {
		style.Color.Header = text.Colors{text.Bold}
	}
	writer.SetStyle(style)
	writer.SuppressTrailingSpaces()
	return writer
}

// paint colours text on a terminal.
func paint(colour text.Color, words string) string {
	if !isTerminal(os.Stdout) {
		return words
	}
	return colour.Sprint(words)
}

// showProgress rewrites the line of progress on a terminal. An empty line clears it.
func showProgress(line string) {
	if isTerminal(os.Stderr) {
		fmt.Fprint(os.Stderr, "\r", line, "\x1b[K")
	}
}
