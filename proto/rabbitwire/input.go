// Package rabbitwire holds the messages of Crazy Geek Rabbit: what a bot gets, what it replies, and what a replay keeps.
// Lengths are pixels, with y pointing down. Angles are radians, clockwise on screen from the x axis.
package rabbitwire

// Point is a position or a vector.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Piece is a convex polygon, wound either way.
type Piece []Point

// Shape is a rock or a stretch of border, cut into pieces.
type Shape []Piece

// Map is the field. It does not change during a match.
type Map struct {
	Width   float64 `json:"width"`
	Height  float64 `json:"height"`
	Borders []Shape `json:"borders"`
	// Blocks lists the rocks.
	Blocks []Shape `json:"blocks"`
}

// Start is the data of startGame.
type Start struct {
	MyID    int      `json:"myId"`
	Map     Map      `json:"map"`
	Rabbits []Rabbit `json:"rabbits"`
}

// Frame is an entry in the data of refreshData.
type Frame struct {
	Frame      int        `json:"frame"`
	Rabbits    []Rabbit   `json:"rabbits"`
	GoldCarrot GoldCarrot `json:"goldCarrot"`
}

// Rabbit is what every bot may know of a rabbit.
type Rabbit struct {
	Index int `json:"index"`
	// Speed is the length of Velocity.
	Speed float64 `json:"speed"`
	// Position is the centre.
	Position Point `json:"position"`
	// Angle is the heading, in [-π, π].
	Angle        float64 `json:"angle"`
	AngularSpeed float64 `json:"angularSpeed"`
	// Width lies along the heading and Height across it.
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	Score  int     `json:"score"`
	// MoveState is 1 forward, 0 stopped or -1 in reverse.
	MoveState int `json:"moveState"`
	// DirState is 1 right, 0 straight or -1 left.
	DirState     int     `json:"dirState"`
	Active       bool    `json:"active"`
	Rebounding   bool    `json:"rebounding"`
	ReboundAngle float64 `json:"reboundAngle"`
	Invincible   bool    `json:"invincible"`
	DeathCount   int     `json:"deathCount"`
	// Velocity is in pixels a frame.
	Velocity Point `json:"velocity"`
	Energy   int   `json:"energy"`
}

// GoldCarrot is {} on the wire while the field has none.
type GoldCarrot struct {
	X *float64 `json:"x,omitempty"`
	Y *float64 `json:"y,omitempty"`
}

// Position returns the carrot's centre, if there is a carrot.
func (g GoldCarrot) Position() (at Point, present bool) {
	if g.X == nil || g.Y == nil {
		return Point{}, false
	}
	return Point{*g.X, *g.Y}, true
}
