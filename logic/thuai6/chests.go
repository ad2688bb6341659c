package thuai6

import (
	"github.com/warren-judge/warren/logic/exact"
	wire "github.com/warren-judge/warren/proto/thuai6wire"
)

// fillChests gives six chests a key and a consumable, and every other chest two consumables.
func (h *half) fillChests() {
	luck := exact.NewRandom(h.seed, chestStream)
	chests := h.sitesOf(wire.Chest)
	for _, key := range [...]wire.Prop{wire.Key3, wire.Key3, wire.Key5, wire.Key5, wire.Key6, wire.Key6} {
		i := luck.IntN(len(chests))
		for chests[i].contents[0] != "" {
			i = (i + 1) % len(chests)
		}
		chests[i].contents[0] = key
	}
	for _, chest := range chests {
		for i, prop := range chest.contents {
			if prop == "" {
				chest.contents[i] = drawConsumable(luck)
			}
		}
	}
}

func (h *half) startOpenChest(c *character) bool {
	if !c.canStart(wire.OpeningAChest) {
		return false
	}
	chest := h.placeNextTo(c, wire.Chest)
	if chest != nil {
		h.occupy(c, wire.OpeningAChest, chest, chest.Progress < wire.FullProgress)
	}
	return chest != nil
}

func (h *half) workOnChest(c *character) {
	chest := c.task.site
	if chest.Progress += stepMillis * c.class.ChestSpeed; chest.Progress < wire.FullProgress {
		return
	}
	h.interrupt(c)
	chest.Progress = wire.FullProgress
	for _, prop := range chest.contents {
		h.drop(prop, c.point)
	}
	h.report(wire.EventChest, c, nil, 0, "")
}
