//! A disease among the savanna's deer. It spreads between neighbours, slows the sick and kills some.
//! Those who recover are immune, but their young are not.

use eco_core::{Behaviour, Cause, Error, Input, Scenario, Turn, World};
use serde::{Deserialize, Serialize};

/// Rates are for a second.
#[derive(Serialize, Deserialize)]
struct Epidemic {
    range: f64,
    /// From each sick neighbour.
    infection: f64,
    recovery: f64,
    death: f64,
}

impl Behaviour for Epidemic {
    const NAME: &str = "epidemic";

    fn reach(&self) -> f64 {
        self.range
    }

    fn turn(&self, me: &mut Turn) {
        if !me.is("deer") || me.mark("immune") > 0.0 {
            return;
        }
        if me.mark("sick") == 0.0 {
            let sick = me.neighbours(self.range).filter(|other| other.mark("sick") > 0.0).count();
            if me.chance_per_second(self.infection * sick as f64) {
                me.set_mark("sick", 1.0);
            }
        } else if me.chance_per_second(self.death) {
            me.die();
        } else if me.chance_per_second(self.recovery) {
            me.set_mark("sick", 0.0);
            me.set_mark("immune", 1.0);
        } else {
            me.set_speed(me.animal().speed * 0.6);
        }
    }
}

fn main() -> Result<(), Error> {
    let mut scenario = Scenario::default();
    let deer = scenario.species_index("deer").expect("the savanna has deer");
    if let Some(deer) = scenario.species.get_mut("deer") {
        deer.marks.insert("sick".into(), 0.0);
        deer.marks.insert("immune".into(), 0.0);
    }
    let disease = Epidemic { range: 60.0, infection: 0.8, recovery: 0.1, death: 0.03 };
    let mut world = World::with_behaviour(scenario, 1, &disease)?;

    let first_cases = world.animals().filter(|animal| animal.species == deer).take(10);
    let outbreak = Input::mark_all("sick", first_cases.map(|animal| (animal.id, 1.0)));
    world.step(&[outbreak]);

    println!("seconds   deer   sick immune   died");
    while world.seconds() < 120.0 {
        world.step(&[]);
        if world.tick().is_multiple_of(600) {
            let with = |mark| world.animals().filter(|it| it.mark(mark) == Some(1.0)).count();
            let counts = &world.counts()[deer];
            let died = counts.died_of(Cause::Other);
            println!(
                "{:>7} {:>6} {:>6} {:>6} {died:>6}",
                world.seconds(),
                counts.living,
                with("sick"),
                with("immune")
            );
        }
    }
    Ok(())
}
