//go:build !windows

package check

// displayLanguage is empty where the environment alone tells the locale.
func displayLanguage() string { return "" }
