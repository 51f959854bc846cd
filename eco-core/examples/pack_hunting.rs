//! Wolves that hunt together. A wolf alone cannot bring down a bison, but three that touch it can.

use eco_core::{Behaviour, Cause, Error, Point, Scenario, Species, Turn, World};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
struct PackHunting {
    sight: f64,
    /// Whether wolves keep together and go for one bison, or each for its nearest.
    cooperate: bool,
}

impl Behaviour for PackHunting {
    const NAME: &str = "pack hunting";

    fn reach(&self) -> f64 {
        self.sight
    }

    fn turn(&self, me: &mut Turn) {
        if !me.is("wolf") {
            return;
        }
        // The middle of the pack, as an offset from this wolf.
        let mut middle = Point::ZERO;
        if self.cooperate {
            let pack = me.neighbours(self.sight).filter(|other| other.is("wolf"));
            middle =
                pack.clone().map(|wolf| wolf.offset()).sum::<Point>() / (pack.count() + 1) as f64;
        }
        let bison = me.neighbours(self.sight).filter(|other| other.is("bison"));
        let from_the_middle = |way: &Point| (*way - middle).length();
        let target = bison
            .map(|bison| bison.offset())
            .min_by(|a, b| from_the_middle(a).total_cmp(&from_the_middle(b)));
        if let Some(way) = target {
            me.head(way);
            me.set_speed(90.0);
        }
    }

    /// A call changes only its own animal, so it is the bison that decides to fall.
    fn touch(&self, me: &mut Turn) {
        let wolves = me.touching().filter(|other| other.is("wolf")).count();
        if me.is("bison") && wolves >= 3 && me.chance_per_second(1.0) {
            me.die();
        }
    }
}

fn main() -> Result<(), Error> {
    let mut bison = Species::new(600, 20.0, 30.0);
    bison.wander = Some(4.0);
    let mut wolf = Species::new(45, 10.0, 50.0);
    wolf.sprint = Some(90.0);
    wolf.passes_through = true;
    let mut scenario = Scenario::new(2000.0, 2000.0);
    scenario.world.turn_every = 0.1;
    scenario.species.insert("bison".into(), bison);
    scenario.species.insert("wolf".into(), wolf);

    for cooperate in [false, true] {
        let pack = PackHunting { sight: 300.0, cooperate };
        let mut world = World::with_behaviour(scenario.clone(), 1, &pack)?;
        while world.seconds() < 30.0 {
            world.step(&[]);
        }
        let kills = world.counts()[0].died_of(Cause::Other);
        println!(
            "wolves that hunt {}: {kills} kills",
            if cooperate { "together" } else { "alone" }
        );
    }
    Ok(())
}
