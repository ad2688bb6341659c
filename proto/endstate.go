package proto

// EndState is Saiblo's verdict on a seat.
type EndState string

// The end states that Saiblo allows.
const (
	OK             EndState = "OK"
	RunError       EndState = "RE"
	TimeLimit      EndState = "TLE"
	MemoryLimit    EndState = "MLE"
	OutputLimit    EndState = "OLE"
	TotalTimeLimit EndState = "STLE"
	Exited         EndState = "EXIT"
	UnknownError   EndState = "UE"
	Cancelled      EndState = "CANCEL"
	IllegalAction  EndState = "IA"
)

// Valid reports whether Saiblo allows the state.
func (s EndState) Valid() bool {
	switch s {
	case OK, RunError, TimeLimit, MemoryLimit, OutputLimit, TotalTimeLimit, Exited, UnknownError, Cancelled,
		IllegalAction:
		return true
	}
	return false
}
