package cli

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// askConsent lets other people's code run with no sandbox after a yes at the terminal, which it remembers.
func askConsent(ctx context.Context, why error) error {
	folder, folderErr := os.UserConfigDir()
	marker := filepath.Join(folder, "warren", "no-sandbox")
	if _, err := os.Stat(marker); err == nil && folderErr == nil {
		return nil
	}
	refusal := fmt.Errorf("there is no sandbox here (%w); to run the code anyway, give --no-sandbox or set WARREN_NO_SANDBOX=1", why)
	if !isTerminal(os.Stdin) || !isTerminal(os.Stderr) {
		return refusal
	}
	showProgress("")
	fmt.Fprintf(os.Stderr, "There is no sandbox here: %v.\nA bot can then read and change your files. Run bots anyway, from now on? [y/N] ", why)
	answers := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(os.Stdin).ReadString('\n')
		answers <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case <-ctx.Done():
		fmt.Fprintln(os.Stderr)
		return ctx.Err()
	case answer := <-answers:
		if answer != "y" && answer != "yes" {
			return refusal
		}
	}
	if folderErr == nil && os.MkdirAll(filepath.Dir(marker), 0o700) == nil && os.WriteFile(marker, nil, 0o600) == nil {
		fmt.Fprintf(os.Stderr, "To be asked again, delete %s\n", marker)
	}
	return nil
}
