package saiblo

import "os"

// replayFile is created by its first write, so that a refused config leaves an earlier replay alone.
type replayFile struct {
	path string
	file *os.File
}

func (f *replayFile) Write(data []byte) (n int, err error) {
	if f.file == nil {
		if f.file, err = os.Create(f.path); err != nil {
			return 0, err
		}
	}
	return f.file.Write(data)
}

func (f *replayFile) Close() error {
	if f.file == nil {
		return nil
	}
	return f.file.Close()
}
