//! The final size of an epidemic (Kermack and McKendrick, 1927), written as a behaviour.

use std::f64::consts::PI;

use eco_core::{Behaviour, Input, Turn, World};
use serde::{Deserialize, Serialize};

use super::expect;
use crate::stage::*;

const ANIMALS: u32 = 4000;
const SIDE: f64 = 600.0;
const RANGE: f64 = 15.0;
const SECONDS_SICK: f64 = 5.0;
const SICK: f64 = 1.0;
const IMMUNE: f64 = 2.0;

#[derive(Serialize, Deserialize)]
struct Epidemic {
    /// From each sick neighbour, in a second.
    infection: f64,
}

impl Behaviour for Epidemic {
    const NAME: &str = "epidemic";

    fn reach(&self) -> f64 {
        RANGE
    }

    fn turn(&self, me: &mut Turn) {
        if me.mark("stage") == 0.0 {
            let sick = me.neighbours(RANGE).filter(|other| other.mark("stage") == SICK).count();
            if me.chance_per_second(self.infection * sick as f64) {
                me.set_mark("stage", SICK);
            }
        } else if me.mark("stage") == SICK && me.chance_per_second(1.0 / SECONDS_SICK) {
            me.set_mark("stage", IMMUNE);
        }
    }
}

/// The share that is ever infected, from 20 first cases. A sick animal crosses the world twice, so the
/// animals are well mixed.
fn final_size(reproduction: f64, seed: u64) -> f64 {
    let scenario = bare(&format!(
        "world={{width={SIDE}, height={SIDE}, edges='wrap', turn_every=0.05}};
         species.deer={{count={ANIMALS}, size=10, speed=250, passes_through=true, marks.stage=0}}"
    ));
    let neighbours = f64::from(ANIMALS - 1) * PI * RANGE * RANGE / (SIDE * SIDE);
    let infection = reproduction / (neighbours * SECONDS_SICK);
    let mut world = World::with_behaviour(scenario, seed, &Epidemic { infection }).unwrap();
    world.step(&[Input::mark_all("stage", (0..20).map(|id| (id, SICK)))]);
    let share = |world: &World, stage| {
        mean(world.animals().map(|it| f64::from(it.mark("stage") == Some(stage))))
    };
    while share(&world, SICK) > 0.0 {
        run_seconds(&mut world, 5.0);
    }
    share(&world, IMMUNE)
}

#[test]
fn an_epidemic_spares_the_share_that_theory_says() {
    expect("final size at R0 = 3", final_size(3.0, 1), 0.92..0.96);
}

#[test]
#[ignore = "takes a minute"]
fn the_final_size_follows_the_reproduction_number_on_eight_seeds() {
    // These solve 1 - size = exp(-R0 size).
    for (reproduction, size) in [(1.5, 0.583), (2.0, 0.797), (3.0, 0.940)] {
        let found = mean(for_seeds(1..9, |seed| final_size(reproduction, seed)));
        expect(&format!("final size at R0 = {reproduction}"), found, size - 0.025..size + 0.025);
    }
}
