//! The weather matters in the savanna as shipped.

use eco_core::{Cause, World};

use super::expect;
use crate::stage::*;

/// An animal this near a pond's centre is at that pond. The largest pond has a radius of 100.
const AT_A_POND: f64 = 150.0;

fn prey(world: &World) -> f64 {
    let [deer, _, _, zebra] = world.counts() else { panic!("four species") };
    (deer.living + zebra.living) as f64
}

fn predators(world: &World) -> f64 {
    world.population() as f64 - prey(world)
}

fn share_at_ponds(world: &World) -> f64 {
    let centres: Vec<_> = world.ponds().map(|pond| pond.centre).collect();
    mean(world.positions().map(|(_, place)| {
        f64::from(centres.iter().any(|it| (it.x - place.x).hypot(it.y - place.y) < AT_A_POND))
    }))
}

/// The share of all deaths in these worlds that thirst caused.
fn share_of_thirst<'a>(worlds: impl IntoIterator<Item = &'a World>) -> f64 {
    let counts: Vec<_> = worlds.into_iter().flat_map(World::counts).collect();
    let thirst: u64 = counts.iter().map(|it| it.died_of(Cause::Thirst)).sum();
    thirst as f64 / counts.iter().map(|it| it.died()).sum::<u64>() as f64
}

/// Runs each world on, and gives the means of prey, predators and the share at ponds, sampled every 5 s.
fn watch(worlds: &mut [World], seconds: u32) -> [f64; 3] {
    let mut samples = Vec::new();
    for world in worlds {
        for _ in 0..seconds / 5 {
            run_seconds(world, 5.0);
            samples.push([prey(world), predators(world), share_at_ponds(world)]);
        }
    }
    [0, 1, 2].map(|index| mean(samples.iter().map(|sample| sample[index])))
}

fn savannas(seeds: u64, changes: &str) -> Vec<World> {
    (1001..1001 + seeds).map(|seed| world(&builtin("savanna", changes), seed)).collect()
}

/// Under a clear sky but for a minute of drought and then one of rain, against the same with neither.
fn drought_and_rain(seeds: u64) {
    let mut calm = savannas(seeds, "weather=off");
    let mut dry = savannas(
        seeds,
        "weather.rain.weight=0; weather.drought.weight=0; schedule.dry={at=180, weather='drought', seconds=60};
         schedule.wet={at=240, weather='rain', seconds=60}",
    );
    let mut watch_both = |seconds| (watch(&mut dry, seconds), watch(&mut calm, seconds));
    watch_both(190);
    let ([prey, predators, at_ponds], [usual_prey, usual_predators, usually_at_ponds]) =
        watch_both(50);
    expect("share at ponds without weather", usually_at_ponds, ..0.35);
    expect("share at ponds in the drought", at_ponds, 1.4 * usually_at_ponds..);
    expect("prey in the drought, over without", prey / usual_prey, ..0.6);
    expect("predators in the drought, over without", predators / usual_predators, ..0.6);
    watch_both(30);
    let ([prey, _, _], [usual_prey, _, _]) = watch_both(30);
    expect("prey in the second half of the rain, over without", prey / usual_prey, 0.9..);
    let whole = dry.iter().filter(|world| world.counts().iter().all(|it| it.living > 0));
    expect(
        "share of seeds that still have four species",
        whole.count() as f64 / seeds as f64,
        0.9..,
    );
}

#[test]
fn a_drought_gathers_and_thins_the_animals_and_rain_brings_them_back() {
    drought_and_rain(2);
}

#[test]
#[ignore = "takes minutes"]
fn weather_matters_on_twenty_seeds() {
    drought_and_rain(20);

    let settled = |changes| {
        let mut worlds = savannas(20, changes);
        watch(&mut worlds, 150);
        let [prey, predators, _] = watch(&mut worlds, 600);
        println!("`{changes}`: {prey:.0} prey and {predators:.0} predators");
        (predators, share_of_thirst(&worlds))
    };
    let (predators, thirst) = settled("");
    let (usual_predators, usual_thirst) = settled("weather=off");
    expect("predators with weather, over without", predators / usual_predators, ..0.95);
    expect("deaths from thirst with weather", thirst, 0.02..);
    expect("deaths from thirst without", usual_thirst, ..0.01);
}
