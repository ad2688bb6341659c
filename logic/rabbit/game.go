// Package rabbit is Crazy Geek Rabbit: up to four rabbits drive round a field and bump each other for carrots.
//
// Every product that feeds a sum is wrapped in float64(); package exact says why.
package rabbit

import (
	"fmt"

	"github.com/warren-judge/warren/logic/exact"
	"github.com/warren-judge/warren/proto/jsonwire"
	"github.com/warren-judge/warren/saiblo"
	"github.com/warren-judge/warren/saiblo/replay"
)

const maxSeats = 4

// The streams of a match's seed.
const (
	mapStream = iota + 1
	goldStream
)

// Game describes Crazy Geek Rabbit.
var Game = &saiblo.Game{
	Name:        "rabbit",
	FrameRate:   60,
	Frames:      10800,
	Seats:       []int{1, 2, 3, maxSeats},
	TeamSeats:   1,
	Start:       start,
	MapFromFile: mapFromFile,
	Scenarios:   scenarios,
}

func start(setup saiblo.Setup) (saiblo.World, error) {
	if setup.Seats < 1 || setup.Seats > maxSeats {
		return nil, fmt.Errorf("want 1 to %d rabbits, got %d", maxSeats, setup.Seats)
	}
	rules, err := decodeRules(setup.Rules)
	if err != nil {
		return nil, err
	}
	terrain, err := chooseTerrain(setup)
	if err != nil {
		return nil, err
	}
	field, err := newField(terrain.Map, rules.body(vec{}).radius())
	if err != nil {
		return nil, err
	}
	w := &world{
		rules:     rules,
		reader:    jsonwire.NewIterator(),
		field:     field,
		lastFrame: setup.Frames,
		rabbits:   make([]rabbit, setup.Seats),
		scores:    make([]int, setup.Seats),
		events:    make([]replay.Event, 0, maxEvents),
		random:    exact.NewRandom(setup.Seed, goldStream),
		warnings:  newWarnings(&rules),
	}
	for seat := range w.rabbits {
		w.rabbits[seat] = newRabbit(&rules, terrain.Starts[seat])
	}
	if err := w.checkStarts(); err != nil {
		return nil, err
	}
	w.goldSpots = w.reachableSpots()
	w.tally()
	if w.rulesText, err = jsonwire.Marshal(rules); err != nil {
		return nil, err
	}
	if w.terrainText, err = jsonwire.Marshal(terrain); err != nil {
		return nil, err
	}
	if w.mapText, err = jsonwire.Marshal(terrain.Map); err != nil {
		return nil, err
	}
	return w, nil
}

// checkStarts refuses a rabbit that would begin inside something.
func (w *world) checkStarts() error {
	for seat := range w.rabbits {
		body := &w.rabbits[seat].box
		where := fmt.Sprintf("map.starts[%d]: the rabbit at (%g, %g)", seat, body.at.x, body.at.y)
		if hit := w.field.deepest(body); hit.depth > 0 {
			return fmt.Errorf("%s overlaps %s; move it, or give the map other starts", where, hit.piece.name())
		}
		for other := range seat {
			if depth, _ := body.overlap(&w.rabbits[other].box); depth > -graze {
				return fmt.Errorf("%s touches the rabbit of map.starts[%d]", where, other)
			}
		}
	}
	return nil
}
