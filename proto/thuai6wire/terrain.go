package thuai6wire

// The map has Size by Size cells, each CellSize units wide.
const (
	Size     = 50
	CellSize = 1000
)

// Place is a kind of cell: its code in a map file, as one hex digit.
type Place byte

// The places. FirstSpawn + id is the land where that player starts; bots are shown it as Land.
const (
	Land       Place = '0'
	FirstSpawn Place = '1'
	Wall       Place = '6'
	Grass      Place = '7'
	Classroom  Place = '8'
	Gate       Place = '9'
	HiddenGate Place = 'A'
	Window     Place = 'B'
	Door3      Place = 'C'
	Door5      Place = 'D'
	Door6      Place = 'E'
	Chest      Place = 'F'
)

// Map has a string for each cell x, with a Place for each cell y. It is also config.map and a replay's "map".
type Map []string

// At returns the place of a cell. All beyond the map is Wall.
func (m Map) At(cellX, cellY int) Place {
	if cellX < 0 || cellX >= len(m) || cellY < 0 || cellY >= len(m[cellX]) {
		return Wall
	}
	return Place(m[cellX][cellY])
}

// Centre returns the coordinate of a cell's middle.
func Centre(cell int) int { return cell*CellSize + CellSize/2 }

// Sees reports whether a viewer at (x, y) sees the point (toX, toY). It tests evenly spaced points, about 100 apart,
// on the line between them: all must be grass if the target is in grass, and otherwise none may be a wall.
func (m Map) Sees(viewRange, x, y, toX, toY int) bool {
	dx, dy := toX-x, toY-y
	if dx*dx+dy*dy >= viewRange*viewRange {
		return false
	}
	inGrass := m.At(toX/CellSize, toY/CellSize) == Grass
	if inGrass && m.At(x/CellSize, y/CellSize) != Grass {
		return false
	}
	n := max(dx, -dx, dy, -dy) / 100
	for i := 1; i <= n; i++ {
		place := m.At((x*n+dx*i)/(n*CellSize), (y*n+dy*i)/(n*CellSize))
		if place == Wall || inGrass && place != Grass {
			return false
		}
	}
	return true
}
