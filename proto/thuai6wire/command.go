package thuai6wire

// Command is an entry of a reply.
type Command struct {
	Type CommandType `json:"commandType"`
	Data Args        `json:"data"`
}

// CommandType names a command.
type CommandType string

// The commands, with the Args that each reads.
const (
	ChooseClass        CommandType = "chooseClass" // class; only in the reply to startGame
	Move               CommandType = "move"        // ms, angle
	Attack             CommandType = "attack"      // angle
	UseSkill           CommandType = "useSkill"    // skill, param
	PickProp           CommandType = "pickProp"    // prop
	UseProp            CommandType = "useProp"     // prop
	ThrowProp          CommandType = "throwProp"   // prop
	OpenDoor           CommandType = "openDoor"
	CloseDoor          CommandType = "closeDoor"
	SkipWindow         CommandType = "skipWindow"
	StartOpenChest     CommandType = "startOpenChest"
	StartOpenGate      CommandType = "startOpenGate"
	StartLearning      CommandType = "startLearning"
	Graduate           CommandType = "graduate"
	StartEncourageMate CommandType = "startEncourageMate" // target
	StartRouseMate     CommandType = "startRouseMate"     // target
	EndAllAction       CommandType = "endAllAction"
	SendMessage        CommandType = "sendMessage" // target, and text or bytes
)

// Args is the data of a command. A key that is left out is zero or empty, and so is all of it.
type Args struct {
	Class  Class   `json:"class,omitempty"`
	Millis int     `json:"ms,omitempty"`
	Angle  float64 `json:"angle,omitempty"`
	Skill  int     `json:"skill,omitempty"`
	Param  int     `json:"param,omitempty"`
	Prop   Prop    `json:"prop,omitempty"`
	// Target is a player's id.
	Target int     `json:"target,omitempty"`
	Text   string  `json:"text,omitempty"`
	Bytes  *[]byte `json:"bytes,omitempty"`
}
