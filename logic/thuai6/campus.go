package thuai6

import (
	"bytes"
	"strings"

	"github.com/warren-judge/warren/logic/exact"
	wire "github.com/warren-judge/warren/proto/thuai6wire"
)

const (
	lotSize     = 12
	lotsPerSide = 4
)

// lots is the built-in map within its border: '.' is land, '#' wall and '~' grass, and the rest are map codes.
// The rim of every lot can be walked, and leads to all in the lot without a door or a window. So the lots can be laid
// in any order, and turned any way.
const lots = `
............ ............ ..~~........ ............
.#####...~~. .####B####.. .~~~..####.. .###B####...
.#..9....~~. .#.......#.. ..~...#..#.. .#......#.~.
.#.......... .#..8....#~. ......B.F#.. .#...8..D.~.
.B....###... .#.......C~. .###..#..... .#......#.~.
.#......#... .#.......#.. .#....#..... .#......#...
.#..~~..#F.. .###..####.. .#.A..####.. .##..####...
....~~..#... ............ .#.......... ............
....~...B... ........##.. .#B##...~~.. ....2...#...
.####...#... ~~...1...#.. ........~~~. .~~.....#F..
............ ~~~......#.. .........~~. .~~~..###...
............ ~~.......... ............ ............

............ ............ ............ .......~~...
..~~..###... .##B##..###. .####..####. .#####.~~~..
.~~~....#... .#........#. .#........#. .#...#..~...
..~..A..#... .#...8....C. .E....8...B. .#.8.B......
........#... .#........#. .#........#. .#...#..###.
.####B###... .####..####. .######..##. .#...#....#.
.#.......... ............ ............ ........F.#.
.#..8...~~.. ..~~...#.... ...#...~~... .##D##....#.
.#......~~.. .~~~...#F... ...B...~~~.. ........###.
.####....... ..~....###.. ...#....~~.. ..~~........
............ ............ ...####..... ..~~~.......
............ ............ ............ ............

............ ............ ~~.......... ............
.###..####.. ..###...~~.. ~~~..##B##.. ...####B##..
.#.......#.. ....#...~~~. ~~.......#.. ...#........
.B...8...#.. ....B....~.. .....8...#.. ...#..A..~~.
.#.......E.. ....#....... .#.......#.. ...#.....~~.
.#.......#.. ......5..... .#...#####.. ............
.####..###.. ............ .#.......... .~~..####...
............ ..~~...#.... .####....~~. .~~.....#...
.~~.....#... .~~~...#.... .........~~. ........B...
.~~~...F#... ..~~...###.. ............ ........#...
..~~..###... ............ ...###...... ..#######...
............ ............ ............ ............

............ ............ ............ ............
..###...~~.. ..~~..####.. ..#......~~. ...#..~~....
..#F....~~.. .~~~.....#.. ..#..4..~~~. ...#F.~~..#.
..#......3.. ..~...A..B.. ..##.....~.. ...#......#.
............ .........#.. ............ ...B......#.
..####..##.. .####....#.. .####..####. ...###....B.
..#......#.. ....#....... .#........#. ..........#.
.~B..8...#.. ....#..~~... .#...8....B. .~~.......#.
.~#......#.. ....B..~~~.. .#........#. .~~....9..#.
..#......#.. ....#...~~.. .#........#. ..........#.
..###B####.. ..###....... .#####B####. ......#####.
............ ............ ............ ............`

// placement puts a lot on the map. The bits of turn mirror it in x, mirror it in y, and swap x and y.
type placement struct{ lot, turn int }

func campus() wire.Map {
	var plan [lotsPerSide * lotsPerSide]placement
	for i := range plan {
		plan[i].lot = i
	}
	return layOut(plan[:])
}

// shuffledCampus is the map "random".
func shuffledCampus(seed int64) wire.Map {
	luck := exact.NewRandom(seed, mapStream)
	var plan [lotsPerSide * lotsPerSide]placement
	for i := range plan {
		j := luck.IntN(i + 1)
		plan[i] = plan[j]
		plan[j] = placement{lot: i, turn: luck.IntN(8)}
	}
	return layOut(plan[:])
}

// readPicture splits a drawing at its spaces, into strings of map codes.
func readPicture(picture string) []string {
	return strings.Fields(strings.NewReplacer(".", "0", "#", "6", "~", "7").Replace(picture))
}

func layOut(plan []placement) wire.Map {
	strips := readPicture(lots)
	return drawMap(func(x, y int) wire.Place {
		p := plan[x/lotSize*lotsPerSide+y/lotSize]
		x, y = x%lotSize, y%lotSize
		if p.turn&1 != 0 {
			x = lotSize - 1 - x
		}
		if p.turn&2 != 0 {
			y = lotSize - 1 - y
		}
		if p.turn&4 != 0 {
			x, y = y, x
		}
		return wire.Place(strips[(p.lot/lotsPerSide*lotSize+x)*lotsPerSide+p.lot%lotsPerSide][y])
	})
}

// drawMap walls in the places that inside gives. It counts from the first cell within the border.
func drawMap(inside func(x, y int) wire.Place) wire.Map {
	terrain := make(wire.Map, wire.Size)
	for x := range terrain {
		row := bytes.Repeat([]byte{byte(wire.Wall)}, wire.Size)
		for y := 1; y < wire.Size-1 && x > 0 && x < wire.Size-1; y++ {
			row[y] = byte(inside(x-1, y-1))
		}
		terrain[x] = string(row)
	}
	return terrain
}
