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

struct Means {
    prey: f64,
    predators: f64,
    at_ponds: f64,
}

/// Runs each world on, and samples it every 5 s.
fn watch(worlds: &mut [World], seconds: u32) -> Means {
    let mut samples = Vec::new();
    for world in worlds {
        for _ in 0..seconds / 5 {
            run_seconds(world, 5.0);
            samples.push([prey(world), predators(world), share_at_ponds(world)]);
        }
    }
    let column = |index: usize| mean(samples.iter().map(|sample| sample[index]));
    Means { prey: column(0), predators: column(1), at_ponds: column(2) }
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
    let (drought, usual) = watch_both(50);
    expect("share at ponds without weather", usual.at_ponds, ..0.35);
    expect("share at ponds in the drought", drought.at_ponds, 1.4 * usual.at_ponds..);
    expect("prey in the drought, over without", drought.prey / usual.prey, ..0.6);
    expect("predators in the drought, over without", drought.predators / usual.predators, ..0.6);
    watch_both(30);
    let (rain, usual) = watch_both(30);
    expect("prey in the second half of the rain, over without", rain.prey / usual.prey, 0.9..);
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
        let Means { prey, predators, .. } = watch(&mut worlds, 600);
        println!("`{changes}`: {prey:.0} prey and {predators:.0} predators");
        (predators, share_of_thirst(&worlds))
    };
    let (predators, thirst) = settled("");
    let (usual_predators, usual_thirst) = settled("weather=off");
    expect("predators with weather, over without", predators / usual_predators, ..0.95);
    expect("deaths from thirst with weather", thirst, 0.02..);
    expect("deaths from thirst without", usual_thirst, ..0.01);
}
