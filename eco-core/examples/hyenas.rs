//! Adds a fifth species to the savanna as data, and steps the world from a game loop.

use std::time::Duration;

use eco_core::{Error, Event, Input, Scenario, World};

const HYENAS: &str = r#"
[species.hyena]
count = 40
size = 11
speed = 54
sprint = 105
sight = 48
wander = 3
lifespan = 80
thirst = 70
energy = { max = 120, start = 60, upkeep = 4, sprint = 1 }
hunting = { escape = { deer = 0.88, zebra = 0.92 }, meal = 60, rest_after_meal = 1, rest_after_miss = 0.5 }
breeding = { every = 3, min_age = 4, min_energy = 100, cost = 45 }
night = { sight = 1.3 }
"#;

fn main() -> Result<(), Error> {
    let savanna = Scenario::builtin_toml("savanna").expect("it is built in");
    let mut world = World::new(Scenario::from_toml(&format!("{savanna}{HYENAS}"))?, 7)?;
    let hyena = world.scenario().species_index("hyena").expect("it was just added");

    // Frames come at any rate. The world takes whole ticks, so the frame rate never changes the run.
    let frame_time = Duration::from_millis(40);
    let mut clock = Duration::ZERO;
    let mut inputs = Vec::new();
    let mut cubs = 0;
    for frame in 1..=1500 {
        if frame == 500 {
            inputs.push(Input::add("hyena", 10)); // as if the player had clicked
        }
        clock += frame_time;
        while world.seconds() < clock.as_secs_f64() {
            world.step(&std::mem::take(&mut inputs));
            let is_cub =
                |event: &&Event| matches!(event, Event::Born { species, .. } if *species == hyena);
            cubs += world.events().iter().filter(is_cub).count();
        }
        if frame % 250 == 0 {
            let pack = world.animals().filter(|animal| animal.species == hyena);
            let Some(best) = pack.max_by_key(|animal| animal.captures) else { break };
            let seconds = world.seconds();
            let living = world.counts()[hyena].living;
            println!(
                "{seconds:>3.0} s: {living} hyenas, {cubs} cubs so far; {} has made {} kills",
                best.name(),
                best.captures
            );
        }
    }
    Ok(())
}
