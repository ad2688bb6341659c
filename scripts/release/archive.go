package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"time"
)

// folder maps paths, with forward slashes, to contents.
type folder map[string][]byte

// stamp dates every entry, so that the same commit gives the same archives.
func stamp() time.Time { return time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC) }

func (f folder) names() []string { return slices.Sorted(maps.Keys(f)) }

func (f folder) put(under string, files folder) {
	for name, content := range files {
		f[path.Join(under, name)] = content
	}
}

// mode makes scripts and Linux and macOS programs executable.
func mode(content []byte) fs.FileMode {
	for _, magic := range []string{"#!", "\x7fELF", "\xcf\xfa\xed\xfe"} {
		if bytes.HasPrefix(content, []byte(magic)) {
			return 0o755
		}
	}
	return 0o644
}

func (f folder) zip() ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range f.names() {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: stamp()}
		if ext := path.Ext(name); ext == ".zip" || ext == ".gz" {
			header.Method = zip.Store
		}
		header.SetMode(mode(f[name]))
		entry, err := archive.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := entry.Write(f[name]); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return packed.Bytes(), err
}

func (f folder) tarGz() ([]byte, error) {
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	archive := tar.NewWriter(zipper)
	for _, name := range f.names() {
		header := &tar.Header{Name: name, Size: int64(len(f[name])), Mode: int64(mode(f[name])), ModTime: stamp()}
		if err := archive.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := archive.Write(f[name]); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), zipper.Close())
	return packed.Bytes(), err
}
