package thuai6

import wire "github.com/warren-judge/warren/proto/thuai6wire"

// Do is a command with no arguments, such as wire.StartLearning.
func Do(kind wire.CommandType) wire.Command { return wire.Command{Type: kind} }

// WithProp picks, uses or throws a prop.
func WithProp(kind wire.CommandType, prop wire.Prop) wire.Command {
	return wire.Command{Type: kind, Data: wire.Args{Prop: prop}}
}

// WithMate encourages or rouses a student.
func WithMate(kind wire.CommandType, id int) wire.Command {
	return wire.Command{Type: kind, Data: wire.Args{Target: id}}
}

// Move walks in a straight line. It is refused while an earlier move runs.
func Move(millis int, angle float64) wire.Command {
	return wire.Command{Type: wire.Move, Data: wire.Args{Millis: millis, Angle: angle}}
}

// Attack fires the tricker's weapon.
func Attack(angle float64) wire.Command {
	return wire.Command{Type: wire.Attack, Data: wire.Args{Angle: angle}}
}

// UseSkill uses a skill of the class, by its index.
func UseSkill(skill, param int) wire.Command {
	return wire.Command{Type: wire.UseSkill, Data: wire.Args{Skill: skill, Param: param}}
}

// Say sends text to another student.
func Say(id int, text string) wire.Command {
	return wire.Command{Type: wire.SendMessage, Data: wire.Args{Target: id, Text: text}}
}
