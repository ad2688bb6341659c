package sdk

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// Create writes the files into a folder and overwrites none. A README or a CI file that is there already is kept, and
// returned. If a source file is in the way, Create writes nothing.
func (files Files) Create(folder string) (kept []string, err error) {
	var missing []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		target := filepath.Join(folder, filepath.FromSlash(name))
		_, err := os.Lstat(target)
		switch _, notProject := fs.Stat(embedded, path.Join("project", name)); {
		case errors.Is(err, fs.ErrNotExist):
			missing = append(missing, name)
		case err != nil:
			return nil, err
		case notProject != nil:
			return nil, fmt.Errorf("%s exists already, so nothing was written: name a new folder", target)
		default:
			kept = append(kept, name)
		}
	}
	for _, name := range missing {
		if err := createFile(filepath.Join(folder, filepath.FromSlash(name)), files[name]); err != nil {
			return nil, err
		}
	}
	return kept, nil
}

func createFile(name, text string) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	f, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = f.WriteString(text)
	return errors.Join(err, f.Close())
}
