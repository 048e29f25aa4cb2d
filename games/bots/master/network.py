"""Small dense networks, and the files in `weights/` that `make train` writes them to."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from games.bots.master.grids import Floats


@dataclass(frozen=True)
class Network:
    """Each layer is a matrix with its bias as the last column. All but the last are rectified."""

    layers: list[Floats]

    def __call__(self, columns: Floats) -> Floats:
        """One number for each column of inputs."""
        output: Floats = self.activations(columns)[-1][0]
        return output

    def activations(self, columns: Floats) -> list[Floats]:
        """The inputs, and what each layer makes of them."""
        found = [columns]
        for layer in self.layers:
            output = layer[:, :-1] @ found[-1]
            output += layer[:, -1:]
            found.append(output if layer is self.layers[-1] else output.clip(0, out=output))
        return found


class Learned(NamedTuple):
    """All that is learned of one game."""

    policy: Network  # how much it likes each play
    odds: Network  # who will win the match, between hands

    def arrays(self) -> dict[str, Floats]:
        return {
            f"{name}_{depth}": layer.astype(np.float16)
            for name, network in self._asdict().items()
            for depth, layer in enumerate(network.layers)
        }


@cache
def learned(game: str) -> Learned:
    path = files(__package__) / "weights" / f"{game}.npz"
    with path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
        return Learned(
            *(
                Network([arrays[key].astype(np.float32) for key in arrays if key.startswith(name)])
                for name in Learned._fields
            )
        )
