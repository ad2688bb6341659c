package rabbitwire

// Terrain is a map in a config or in a replay's header.
type Terrain struct {
	Map
	// Starts has an entry for each seat. A config may leave it out to get the classic starts.
	Starts []Pose `json:"starts,omitempty"`
}

// Pose is a position and a heading.
type Pose struct {
	X     float64 `json:"x"`
	Y     float64 `json:"y"`
	Angle float64 `json:"angle"`
}

// Record is the game's part of a replay frame. It has the shape that Saiblo's own player reads.
type Record struct {
	Rabbits    []Drawn    `json:"rabbits"`
	GoldCarrot GoldCarrot `json:"goldCarrot"`
}

// Drawn is a rabbit in a replay. Its size is in the header's rules, as rabbitWidth and rabbitHeight.
type Drawn struct {
	Index int `json:"index"`
	// Position is cut to two decimals and Angle to four.
	Position Point   `json:"position"`
	Angle    float64 `json:"angle"`
	Score    int     `json:"score"`
	Active   bool    `json:"active"`
	Energy   int     `json:"energy"`
	// AttackValue is the secret setting. A fight stakes the lesser of it and Energy.
	AttackValue int `json:"attackValue"`
	// Attacking is the name that Saiblo's player has for invincible.
	Attacking  bool `json:"attacking"`
	Rebounding bool `json:"rebounding"`
	// InvincibleFor counts the invincible frames left, this one included.
	InvincibleFor int `json:"invincibleFor,omitempty"`
}

// The types of a replay's events.
const (
	// EventWin, EventLoss and EventDraw come in pairs, one for each side of a fight. Their detail holds the two stakes,
	// the seat's own first: "120 against 50", or "gold against 50" for an invincible rabbit.
	EventWin  = "win"
	EventLoss = "loss"
	EventDraw = "draw"
	// EventRock is a rebound from a rock. A free one has no points.
	EventRock = "rock"
	// EventIdle is the penalty for going too long without a collision.
	EventIdle = "idle"
	// EventGold is the taking of the gold carrot.
	EventGold = "gold"
	// EventOut ends a rabbit's match. After a fault, its points take away the carrots that were left.
	EventOut = "out"
)
