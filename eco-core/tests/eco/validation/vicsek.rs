//! Order against noise and density in the model of Vicsek and others (1995), written as a behaviour.

use eco_core::{Behaviour, Edges, Point, Scenario, Species, Turn, World};
use serde::{Deserialize, Serialize};

use super::expect;
use crate::stage::*;

/// Each takes the mean heading of all within a distance of 1, itself included, plus an even angle.
#[derive(Serialize, Deserialize)]
struct Vicsek {
    noise: f64,
}

impl Behaviour for Vicsek {
    const NAME: &str = "vicsek";

    fn reach(&self) -> f64 {
        1.0
    }

    fn turn(&self, me: &mut Turn) {
        let headings = me.herd(1.0).headings;
        let angle = self.noise * (me.random() - 0.5);
        me.head((headings + me.heading()).rotated(angle));
    }
}

/// The length of 400 particles' mean heading, averaged over the second half of a run.
fn order(side: f64, noise: f64, steps: u64, seed: u64) -> f64 {
    let mut scenario = Scenario::new(side, side);
    scenario.world.edges = Edges::Wrap;
    scenario.world.ticks_per_second = 1;
    let mut particle = Species::new(400, 0.1, 0.03);
    particle.passes_through = true;
    scenario.species.insert("particle".into(), particle);
    let mut world = World::with_behaviour(scenario, seed, &Vicsek { noise }).unwrap();
    run(&mut world, steps / 2);
    mean((0..steps / 20).map(|_| {
        run(&mut world, 10);
        world.animals().map(|it| it.heading).sum::<Point>().length() / 400.0
    }))
}

/// The side, the noise, and the order and its deviation between seeds in an independent program.
const REFERENCE: [(f64, f64, f64, f64); 8] = [
    (10.0, 0.5, 0.986, 0.001),
    (10.0, 1.0, 0.943, 0.001),
    (10.0, 2.0, 0.785, 0.003),
    (10.0, 3.0, 0.539, 0.006),
    (10.0, 4.0, 0.206, 0.012),
    (10.0, 5.0, 0.062, 0.001),
    (20.0, 2.0, 0.44, 0.04),
    (40.0, 2.0, 0.116, 0.011),
];

#[test]
fn noise_breaks_the_order_of_a_flock() {
    expect("order at a noise of 2", order(10.0, 2.0, 4000, 1), 0.75..0.82);
    expect("order at a noise of 5", order(10.0, 5.0, 1000, 1), 0.05..0.075);
}

#[test]
#[ignore = "takes a minute"]
fn order_follows_noise_and_density_on_six_seeds() {
    for (side, noise, reference, deviation) in REFERENCE {
        let found = mean(for_seeds(1..7, |seed| order(side, noise, 10_000, seed)));
        let allowed = reference - 3.0 * deviation..reference + 3.0 * deviation;
        expect(&format!("order at a side of {side} and a noise of {noise}"), found, allowed);
    }
}
