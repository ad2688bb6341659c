"""Map geometry."""

from __future__ import annotations

from PyAPI.constants import Constants
from PyAPI.structures import PlaceType

numOfGridPerCell = Constants.numOfGridPerCell
_SIGHT_STEP = 100


class AssistFunction:
    @staticmethod
    def CellToGrid(cell: int) -> int:
        """The coordinate of a cell's centre."""
        return cell * numOfGridPerCell + numOfGridPerCell // 2

    @staticmethod
    def GridToCell(grid: int) -> int:
        return int(grid // numOfGridPerCell)

    @staticmethod
    def HaveView(viewRange: int, x: int, y: int, newX: int, newY: int, map: list[list[PlaceType]]) -> bool:
        """Whether someone at (x, y) sees the point (newX, newY). A point off the map is not seen."""
        x, y, newX, newY = int(x), int(y), int(newX), int(newY)
        size = numOfGridPerCell
        dx, dy = newX - x, newY - y
        if dx * dx + dy * dy >= viewRange * viewRange:
            return False
        if not (0 <= newX // size < len(map) and 0 <= newY // size < len(map[0])):
            return False
        grass, wall = PlaceType.Grass, PlaceType.Wall
        hidden = map[newX // size][newY // size] is grass
        if hidden and map[x // size][y // size] is not grass:
            return False
        steps = max(abs(dx), abs(dy)) // _SIGHT_STEP
        scale = steps * size
        for step in range(1, steps + 1):
            place = map[(x * steps + dx * step) // scale][(y * steps + dy * step) // scale]
            if place is wall or (hidden and place is not grass):
                return False
        return True
