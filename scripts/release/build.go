package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const versionVariable = "github.com/warren-judge/warren/judger/internal/cli.version"

func (r release) judgerArchives() (folder, error) {
	archives := folder{}
	for _, target := range r.targets {
		program, extension, pack := "judger", ".tar.gz", folder.tarGz
		if strings.HasPrefix(target, "windows/") {
			program, extension, pack = "judger.exe", ".zip", folder.zip
		}
		files, err := r.build("./judger", target, program)
		if err != nil {
			return nil, err
		}
		if archives["judger-"+strings.ReplaceAll(target, "/", "-")+extension], err = pack(files); err != nil {
			return nil, err
		}
	}
	return archives, nil
}

// logicBinaries names each binary by what uname -m prints, which is how the package's Makefile picks one.
func (r release) logicBinaries() (folder, error) {
	binaries := folder{}
	for target, machine := range map[string]string{"linux/amd64": "x86_64", "linux/arm64": "aarch64"} {
		if !slices.Contains(r.targets, target) {
			continue
		}
		files, err := r.build("./logic", target, "logic-"+machine)
		if err != nil {
			return nil, err
		}
		binaries.put("", files)
	}
	if len(binaries) == 0 {
		return nil, errors.New("-targets: the logic needs a Linux target")
	}
	return binaries, nil
}

// build returns a static binary under a name, with the licences that must go with it.
func (r release) build(pkg, target, name string) (folder, error) {
	fmt.Fprintln(os.Stderr, "building", pkg, "for", target)
	dir, err := os.MkdirTemp("", "warren-release-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, name)
	link := fmt.Sprintf("-ldflags=-s -w -X %s=%s", versionVariable, r.version)
	if _, err := r.goTool(target, slices.Concat([]string{"build", "-o", path, link}, r.buildFlags, []string{pkg})...); err != nil {
		return nil, err
	}
	binary, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	licences, err := r.licences(pkg, target)
	return folder{name: binary, "LICENSES.txt": licences}, err
}

// licences joins the licence files of Go and of every module that a package links.
func (r release) licences(pkg, target string) ([]byte, error) {
	listed, err := r.goTool(target, "list", "-deps", "-f", "{{with .Module}}{{.Path}} {{.Dir}}{{else}}{{if .Standard}}Go {{.Root}}{{end}}{{end}}", pkg)
	if err != nil {
		return nil, err
	}
	var text []byte
	for _, line := range slices.Compact(slices.Sorted(strings.SplitSeq(strings.TrimSpace(listed), "\n"))) {
		module, dir, found := strings.Cut(line, " ")
		if !found {
			continue
		}
		for _, name := range []string{"LICENSE", "LICENSE.txt", "LICENSE.md", "License", "COPYING", "NOTICE", "NOTICE.txt"} {
			if licence, err := os.ReadFile(filepath.Join(dir, name)); err == nil {
				text = fmt.Appendf(text, "==== %s ====\n\n%s\n", module, licence)
			}
		}
	}
	return text, nil
}

func (r release) goTool(target string, args ...string) (string, error) {
	system, arch, _ := strings.Cut(target, "/")
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Stderr = r.root, os.Stderr
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch)
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s for %s: %w", args[0], target, err)
	}
	return string(output), nil
}
