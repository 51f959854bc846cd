//! How evenly a world ticks: `cargo run --release -p eco-core --example tick_times herd 100000 10000000`.

use std::time::Instant;

use eco_core::{Scenario, World};

const WARM_UP: usize = 50;
const TICKS: usize = 300;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let scenario = arguments.next().and_then(|name| Scenario::builtin(&name));
    let scenario = scenario.ok_or("give a built-in scenario, then numbers of animals")?;
    for animals in arguments {
        let mut scenario = scenario.clone();
        scenario.scale_to(animals.parse()?)?;
        let mut world = World::new(scenario, 1)?;
        let mut times = Vec::new();
        for tick in 0..WARM_UP + TICKS {
            let clock = Instant::now();
            world.step(&[]);
            if tick >= WARM_UP {
                times.push(clock.elapsed().as_secs_f64() * 1e9 / world.population() as f64);
            }
        }
        times.sort_by(f64::total_cmp);
        let median = times[TICKS / 2];
        let slow = times[TICKS * 99 / 100];
        println!("{animals:>9} animals: median {median:.2} ns each, 99th percentile {slow:.2}");
    }
    Ok(())
}
