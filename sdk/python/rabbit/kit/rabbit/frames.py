"""What a bot is told. A field is converted when it is read, so a bot pays only for those that it uses."""

from typing import Any, Dict, List, Optional

from .geometry import Shape, Vec

Raw = Dict[str, Any]


def _vec(raw: Raw) -> Vec:
    return Vec(raw["x"], raw["y"])


def _shapes(raw: List[List[List[Raw]]]) -> List[Shape]:
    return [Shape([[_vec(corner) for corner in piece] for piece in shape]) for shape in raw]


class Rabbit:
    """A rabbit in one frame. Its attack value is a secret."""

    __slots__ = ("raw",)

    def __init__(self, raw: Raw) -> None:
        self.raw = raw

    def __repr__(self) -> str:
        return f"Rabbit({self.raw})"

    @property
    def index(self) -> int:
        """The seat, from 0."""
        return int(self.raw["index"])

    @property
    def position(self) -> Vec:
        """The centre."""
        return _vec(self.raw["position"])

    @property
    def velocity(self) -> Vec:
        """The movement in a frame, also in reverse and in a rebound."""
        return _vec(self.raw["velocity"])

    @property
    def speed(self) -> float:
        """The length of velocity."""
        return float(self.raw["speed"])

    @property
    def angle(self) -> float:
        """The heading, from -pi to pi."""
        return float(self.raw["angle"])

    @property
    def angular_speed(self) -> float:
        """The size of the turn in a frame; dir_state tells its side."""
        return float(self.raw["angularSpeed"])

    @property
    def width(self) -> float:
        return float(self.raw["width"])

    @property
    def height(self) -> float:
        return float(self.raw["height"])

    @property
    def score(self) -> int:
        """Carrots."""
        return int(self.raw["score"])

    @property
    def energy(self) -> float:
        """What is left to stake. It returns to 1000 every 30 s."""
        return float(self.raw["energy"])

    @property
    def move_state(self) -> int:
        """1 forward, 0 stopped, -1 in reverse."""
        return int(self.raw["moveState"])

    @property
    def dir_state(self) -> int:
        """1 right, 0 straight, -1 left."""
        return int(self.raw["dirState"])

    @property
    def active(self) -> bool:
        """False once the rabbit is out."""
        return bool(self.raw["active"])

    @property
    def rebounding(self) -> bool:
        """Whether it is bouncing off something. Commands wait until that ends."""
        return bool(self.raw["rebounding"])

    @property
    def rebound_angle(self) -> float:
        return float(self.raw["reboundAngle"])

    @property
    def invincible(self) -> bool:
        """Whether it has the gold carrot's power."""
        return bool(self.raw["invincible"])

    @property
    def death_count(self) -> int:
        return int(self.raw["deathCount"])


class Map:
    """The field, which never changes. Touching a rock costs a carrot; the border is solid and costs nothing."""

    def __init__(self, raw: Raw) -> None:
        self.width = float(raw["width"])
        self.height = float(raw["height"])
        self.borders = _shapes(raw["borders"])
        self.rocks = _shapes(raw["blocks"])

    def near_rock(self, point: Vec, margin: float) -> bool:
        """Whether a rock is within the margin of the point. A rabbit's corner is 43 px from its centre."""
        return any(rock.is_near(point, margin) for rock in self.rocks)


class Game:
    """What startGame tells."""

    def __init__(self, raw: Raw) -> None:
        self.my_id = int(raw["myId"])
        self.map = Map(raw["map"])
        self.rabbits = [Rabbit(rabbit) for rabbit in raw["rabbits"]]


class Frame:
    """The state of the match after one frame."""

    __slots__ = ("_backlog", "_my_id", "raw")

    def __init__(self, backlog: List[Raw], my_id: int) -> None:
        self.raw = backlog[-1]
        self._backlog = backlog
        self._my_id = my_id

    def __repr__(self) -> str:
        return f"Frame({self.raw})"

    @property
    def number(self) -> int:
        """From 1. There are 60 frames in a second."""
        return int(self.raw["frame"])

    @property
    def rabbits(self) -> List[Rabbit]:
        """Every rabbit by seat, with those that are out."""
        return [Rabbit(rabbit) for rabbit in self.raw["rabbits"]]

    @property
    def me(self) -> Rabbit:
        return Rabbit(self.raw["rabbits"][self._my_id])

    @property
    def rivals(self) -> List[Rabbit]:
        """The other rabbits that are still in. There may be none."""
        return [Rabbit(rabbit) for rabbit in self.raw["rabbits"] if rabbit["active"] and rabbit["index"] != self._my_id]

    @property
    def gold_carrot(self) -> Optional[Vec]:
        """Where the gold carrot lies, if there is one."""
        raw = self.raw["goldCarrot"]
        return _vec(raw) if raw else None

    @property
    def missed(self) -> List["Frame"]:
        """The frames that passed while the bot was computing, oldest first."""
        return [Frame([raw], self._my_id) for raw in self._backlog[:-1]]
