"""The moves: a file for each, with its settings and its kernel. They run in this order."""

from collections.abc import Callable

from tickfolk.sim.beat import Beat
from tickfolk.sim.language import State
from tickfolk.sim.moves import (
    blast,
    chase,
    dig,
    drift,
    engage,
    flee,
    fly,
    go_to,
    handling,
    man_gun,
    patrol,
    roam,
    run_to,
    shoot,
    steer,
    strike,
    track,
    tumble,
    wait,
    walk_to,
    wander,
    ware,
)

MOVES: dict[type[State], Callable[[Beat, int], None] | None] = {
    wait.Wait: None,
    wander.Wander: wander.run,
    go_to.GoTo: go_to.run,
    patrol.Patrol: patrol.run,
    chase.Chase: chase.run,
    track.Track: track.run,
    flee.Flee: flee.run,
    steer.Steer: steer.run,
    man_gun.ManGun: man_gun.run,
    shoot.Shoot: shoot.run,
    strike.Strike: strike.run,
    fly.Fly: fly.run,
    walk_to.WalkTo: walk_to.run,
    handling.WaitFor: handling.wait_for,
    handling.PickUp: handling.pick_up,
    handling.PutDown: handling.put_down,
    ware.Ware: ware.run,
    engage.Engage: None,
    run_to.RunTo: run_to.run,
    roam.Roam: roam.run,
    tumble.Tumble: tumble.run,
    dig.Dig: dig.run,
    drift.Drift: drift.run,
    blast.Blast: blast.run,
}
