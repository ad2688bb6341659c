// Package viewer holds the web player, and writes it as one page that loads nothing else.
package viewer

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"regexp"
	"strings"
)

//go:embed player.html style.css shell games
var files embed.FS

// Boot tells the page what to show. With no replay and no match, it waits for a dropped file or its parent page.
type Boot struct {
	// Replay is the address of a replay, which may be gzipped.
	Replay string `json:"replay,omitempty"`
	// Watch is the path at which the page's own server has a live match.
	Watch string `json:"watch,omitempty"`
	// Game is what a person plays on a platform, whose messages to a seat name no game.
	Game string `json:"game,omitempty"`
}

// Playable reports whether a person can play the game from the keyboard.
func Playable(game string) bool {
	_, err := fs.Stat(files, path.Join("games", game, "controls.js"))
	return err == nil
}

// Export returns the page with a replay, plain or gzipped, inside it.
func Export(replay io.Reader) ([]byte, error) {
	var packed bytes.Buffer
	source := bufio.NewReader(replay)
	var err error
	if magic, _ := source.Peek(2); string(magic) == "\x1f\x8b" {
		_, err = packed.ReadFrom(source)
	} else {
		zipper := gzip.NewWriter(&packed)
		_, err = io.Copy(zipper, source)
		err = errors.Join(err, zipper.Close())
	}
	if err != nil {
		return nil, err
	}
	return Page(Boot{Replay: dataURL("application/gzip", packed.Bytes())})
}

// Page returns player.html with its style and modules inside it.
func Page(boot Boot) ([]byte, error) {
	page, err := files.ReadFile("player.html")
	if err != nil {
		return nil, err
	}
	style, err := files.ReadFile("style.css")
	if err != nil {
		return nil, err
	}
	imports, err := importMap()
	if err != nil {
		return nil, err
	}
	settings, err := json.Marshal(boot) // escapes "<", so no value can close the script
	if err != nil {
		return nil, err
	}
	return []byte(strings.NewReplacer(
		`<link rel="stylesheet" href="style.css">`, fmt.Sprintf("<style>\n%s</style>", style),
		`<script type="application/json" id="boot">{}`, `<script type="application/json" id="boot">`+string(settings),
		`<script type="module" src="shell/main.js">`,
		fmt.Sprintf(`<script type="importmap">%s</script><script type="module">import "viewer/shell/main.js";`, imports),
	).Replace(string(page))), nil
}

// importMap holds every module as a data URL. Such a URL is no base for a relative import, so those become names.
func importMap() ([]byte, error) {
	relative := regexp.MustCompile(`from "(\.[^"]+)"`)
	imports := map[string]string{}
	err := fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".js" {
			return err
		}
		source, err := files.ReadFile(name)
		source = relative.ReplaceAllFunc(source, func(clause []byte) []byte {
			return fmt.Appendf(nil, "from %q", path.Join("viewer", path.Dir(name), string(relative.FindSubmatch(clause)[1])))
		})
		imports["viewer/"+name] = dataURL("text/javascript", fmt.Appendf(source, "//# sourceURL=%s\n", name))
		return err
	})
	if err != nil {
		return nil, err
	}
	return json.Marshal(map[string]any{"imports": imports})
}

func dataURL(kind string, content []byte) string {
	return "data:" + kind + ";base64," + base64.StdEncoding.EncodeToString(content)
}
