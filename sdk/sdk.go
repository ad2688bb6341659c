// Package sdk embeds the Python and C++ kits. A game's kit lies in LANGUAGE/GAME/kit and its starter bot in
// LANGUAGE/GAME/starter; the files directly in LANGUAGE serve every game, and those in project every new bot.
package sdk

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
)

//go:embed all:python cpp all:project
var embedded embed.FS

// The languages of the kits.
const (
	Python = "python"
	CPP    = "cpp"
)

// Files maps a path in a bot's folder, with forward slashes, to the file's text.
type Files map[string]string

// Layout is a kind of folder that has no main.py, and runs once its game's Python kit is laid over it.
type Layout struct {
	// Marker is the file by which the folder is known.
	Marker string
	Game   string
}

// Layouts lists the folders that a kit completes.
var Layouts = []Layout{{Marker: "player1.py", Game: "thuai6"}}

// IsFraming reports whether a file's name is that of the part of a kit which frames the replies and caps stderr.
func IsFraming(name string) bool { return name == "saiblo.py" || name == "saiblo.hpp" }

// Kit returns the library files of a game's bots.
func Kit(game, language string) (Files, error) {
	if _, err := fs.Stat(embedded, path.Join(language, game, "kit")); err != nil {
		kits, _ := fs.Glob(embedded, "*/*/kit")
		for i, kit := range kits {
			language, game, _ := strings.Cut(path.Dir(kit), "/")
			kits[i] = game + " in " + language
		}
		return nil, fmt.Errorf("there is no kit for %q in %q, only for %s", game, language, strings.Join(kits, ", "))
	}
	files := Files{}
	if err := files.add(language, false); err != nil {
		return nil, err
	}
	return files, files.add(path.Join(language, game, "kit"), true)
}

// Starter returns a working bot with its kit, README and CI files. The flags are those that judger needs for the game,
// each after a space.
func Starter(game, language, flags string) (Files, error) {
	files, err := Kit(game, language)
	if err != nil {
		return nil, err
	}
	project := Files{}
	if err := errors.Join(files.add(path.Join(language, game, "starter"), true), project.add("project", true)); err != nil {
		return nil, err
	}
	for name, text := range project {
		files[name] += strings.ReplaceAll(text, "{{flags}}", flags)
	}
	return files, nil
}

// add reads an embedded folder, without the caches that Python's tools leave in a checkout.
func (files Files) add(folder string, deep bool) error {
	return fs.WalkDir(embedded, folder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == folder {
			return err
		}
		if entry.IsDir() {
			if !deep || entry.Name() == "__pycache__" || strings.HasSuffix(entry.Name(), "_cache") {
				return fs.SkipDir
			}
			return nil
		}
		text, err := embedded.ReadFile(name)
		// A checkout on Windows may have changed the line ends.
		files[name[len(folder)+1:]] = strings.ReplaceAll(string(text), "\r\n", "\n")
		return err
	})
}
