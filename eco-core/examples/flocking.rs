//! Birds that keep together, fly the same way and avoid each other, on a world that wraps round.

use eco_core::{Behaviour, Edges, Error, Point, Scenario, Species, Turn, World};
use serde::{Deserialize, Serialize};

/// The weights of a bird's three urges, against its own heading.
#[derive(Serialize, Deserialize)]
pub(crate) struct Flocking {
    pub(crate) sight: f64,
    pub(crate) cohesion: f64,
    pub(crate) alignment: f64,
    pub(crate) separation: f64,
    pub(crate) too_near: f64,
}

/// The model that agent-based frameworks are compared on.
pub(crate) const FLOCKING: Flocking =
    Flocking { sight: 15.0, cohesion: 0.03, alignment: 0.05, separation: 0.015, too_near: 1.0 };

impl Behaviour for Flocking {
    const NAME: &str = "flocking";

    fn reach(&self) -> f64 {
        self.sight
    }

    fn turn(&self, me: &mut Turn) {
        let flock = me.herd(self.sight);
        if flock.count > 0 {
            let crowd = me.herd(self.too_near);
            let urge = flock.offsets * self.cohesion + flock.headings * self.alignment
                - crowd.offsets * self.separation;
            me.head(me.heading() + urge / flock.count as f64);
        }
    }
}

/// 400 birds on a side of 150, or more at that density. A bird flies one unit a tick.
pub(crate) fn sky(birds: u32) -> Scenario {
    let side = 150.0 * (f64::from(birds) / 400.0).sqrt();
    let mut scenario = Scenario::new(side, side);
    scenario.world.edges = Edges::Wrap;
    scenario.world.ticks_per_second = 1;
    let mut bird = Species::new(birds, 0.1, 1.0);
    bird.passes_through = true;
    scenario.species.insert("bird".into(), bird);
    scenario
}

fn main() -> Result<(), Error> {
    let mut world = World::with_behaviour(sky(400), 1, &FLOCKING)?;
    while world.tick() <= 1000 {
        if world.tick().is_multiple_of(100) {
            let headings: Point = world.animals().map(|bird| bird.heading).sum();
            let order = headings.length() / world.population() as f64;
            let bar = "#".repeat((order * 50.0) as usize);
            println!("step {:>4}: order {order:.2} {bar}", world.tick());
        }
        world.step(&[]);
    }
    println!("digest {:016x}, on any machine and any number of threads", world.digest());
    Ok(())
}
