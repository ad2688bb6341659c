package check

import (
	"cmp"
	"os"
	"strings"
)

// Chinese reports whether a locale, such as zh_CN.UTF-8 or zh-Hans, is Chinese. The empty one is the system's.
func Chinese(locale string) bool {
	locale = cmp.Or(locale, os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"), displayLanguage())
	return strings.HasPrefix(strings.ToLower(locale), "zh")
}
