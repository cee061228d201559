"""The command line: `python -m artwork [NAME...]` remakes the named pieces, or all of them."""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Protocol

from artwork import (
    adventurers,
    animals,
    areas,
    artillery,
    battlefield,
    boar,
    buildings,
    burning,
    bursts,
    chaser,
    defences,
    dungeon,
    effects,
    fighters,
    graveyard,
    guns,
    infantry,
    island,
    keep,
    lich,
    meadow,
    orchard,
    orchard_folk,
    orchard_things,
    pickups,
    plants,
    props,
    raiders,
    shots,
    sounds,
    strollers,
    undead,
    valley,
    vermin,
    village,
    villagers,
    workers,
)

STOCK = Path(__file__).resolve().parent.parent / "src" / "tickfolk" / "stock"


class Piece(Protocol):
    """A finished look, ground, map or sound."""

    def write(self, stock: Path) -> None:
        """Write the piece's files under the stock folder."""


PIECES: dict[str, Callable[[], Piece]] = {
    "farmer": partial(villagers.villager, "farmer", villagers.farmer),
    "maid": partial(villagers.villager, "maid", villagers.maid),
    "monk": partial(villagers.villager, "monk", villagers.monk),
    "knight": partial(villagers.villager, "knight", villagers.knight),
    "basket": villagers.basket,
    "lantern": villagers.lantern,
    "tree": plants.tree,
    "bush": plants.bush,
    "rock": plants.rock,
    "cottage": buildings.cottage,
    "well": buildings.well,
    "stall": buildings.stall,
    "meadow": meadow.meadow,
    "village": village.Village,
    "player": fighters.player,
    "hunter": fighters.hunter,
    "guard": fighters.guard,
    "chaser": chaser.chaser,
    "turret": guns.turret,
    "sentry": guns.sentry,
    "rocket": guns.rocket,
    "bullet": effects.bullet,
    "hunter_bullet": effects.hunter_bullet,
    "explosion": effects.explosion,
    "brazier": effects.brazier,
    "keep": keep.keep,
    "soldier": infantry.soldier,
    "flamer": infantry.flamer,
    "burning_man": burning.burning_man,
    "electrocution": burning.electrocution,
    "splash": bursts.splash,
    "gibs": bursts.gibs,
    "flame": bursts.flame,
    "spark": bursts.spark,
    "battlefield": battlefield.Battlefield,
    "sheep": animals.sheep,
    "skunk": animals.skunk,
    "mole": animals.mole,
    "cow": animals.cow,
    "goat": animals.goat,
    "bomblet": animals.bomblet,
    "old_woman": strollers.old_woman,
    "salvation_army": strollers.salvation_army,
    "gas": bursts.gas,
    "island": island.Island,
    "carrier": workers.carrier,
    "woodcutter": workers.woodcutter,
    "log": props.log,
    "sack": props.sack,
    "stone": props.stone,
    "flag": props.flag,
    "stump": props.stump,
    "woodpile": props.woodpile,
    "gate": props.gate,
    "survivor": adventurers.survivor,
    "swordsman": adventurers.swordsman,
    "bat": vermin.bat,
    "slime": vermin.slime,
    "slimelet": vermin.slimelet,
    "boar": boar.boar,
    "ghoul": undead.ghoul,
    "skeleton": undead.skeleton,
    "lich": lich.lich,
    "pellet": shots.pellet,
    "arrow": shots.arrow,
    "blade": shots.blade,
    "missile": shots.missile,
    "grenade": shots.grenade,
    "hex_orb": shots.hex_orb,
    "aura": areas.aura,
    "blast": areas.blast,
    "slash": areas.slash,
    "puff": bursts.puff,
    "gem": pickups.gem,
    "ruby": pickups.ruby,
    "heart": pickups.heart,
    "key": pickups.key,
    "graveyard": graveyard.graveyard,
    "tombstone": graveyard.tombstone,
    "spikes": dungeon.spikes,
    "stairs": dungeon.stairs,
    "creep": raiders.creep,
    "troll": raiders.troll,
    "lair": raiders.lair,
    "arrow_tower": defences.arrow_tower,
    "cannon_tower": defences.cannon_tower,
    "frost_tower": defences.frost_tower,
    "wall_block": defences.wall_block,
    "castle": defences.castle,
    "ballista": defences.ballista,
    "quarrel": shots.quarrel,
    "cannonball": shots.cannonball,
    "shellburst": bursts.shellburst,
    "valley": valley.valley,
    "viaduct": valley.viaduct,
    "orchard": orchard.Orchard,
    "scamp": orchard_folk.scamp,
    "prowler": orchard_folk.prowler,
    "pillbug": orchard_folk.pillbug,
    "spitbloom": orchard_folk.spitbloom,
    "spit_seed": orchard_things.spit_seed,
    "doubloon": orchard_things.doubloon,
    "hoist": orchard_things.hoist,
    "springcap": orchard_things.springcap,
    "waypost": orchard_things.waypost,
    "summit_flag": orchard_things.summit_flag,
    **artillery.PIECES,
    "sounds": sounds.Sounds,
}


def main() -> None:
    """Make the pieces that the arguments name."""
    parser = argparse.ArgumentParser(prog="python -m artwork", description="Remake tickfolk's stock art.")
    parser.add_argument(
        "names", nargs="*", metavar="NAME", help=f"any of: {', '.join(PIECES)} (default: all)"
    )
    parser.add_argument(
        "--out", type=Path, default=STOCK, help="the folder to write into (default: the stock)"
    )
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in PIECES]:
        parser.error(f"no piece is called {', '.join(unknown)}; choose from {', '.join(PIECES)}")
    for name in arguments.names or PIECES:
        PIECES[name]().write(arguments.out)
        print(name)


if __name__ == "__main__":
    main()
