//! Inheritance and natural selection.

use eco_core::{Event, Input};

use super::expect;
use super::populations::NO_PREDATORS;
use crate::stage::*;

/// The breeder's equation, with one parent and so a heritability of 1.
#[test]
fn the_young_of_the_faster_half_keep_its_lead() {
    let spread = 0.1;
    let mutation = 0.02;
    let scenario = bare(&format!(
        "world.width=4000; world.height=4000; species.deer.count=10000; species.deer.speed=1;
         species.deer.evolution={{spread={spread}, mutation={mutation}}}"
    ));
    let mut world = world(&scenario, 1);
    let before = world.traits(DEER).unwrap().speed;
    expect("spread of the founders", before.deviation, 0.097..0.103);

    let mut ranked: Vec<_> = world.animals().map(|it| (it.top_speed, it.id)).collect();
    ranked.sort_by(|a, b| a.partial_cmp(b).unwrap());
    let mut inputs: Vec<Input> =
        ranked[..5000].iter().map(|&(_, id)| Input::Remove { id }).collect();
    inputs.push(Input::set("species.deer.breeding", format!("{{ every = {} }}", 1.0 / 60.0)));
    world.step(&inputs);

    let speed = |id| world.animal(id).unwrap().top_speed;
    let families = world.events().iter().filter_map(|event| match *event {
        Event::Born { id, parent, .. } => Some((speed(id), speed(parent))),
        _ => None,
    });
    let families: Vec<(f64, f64)> = families.collect();
    assert_eq!(families.len(), 5000);
    let response = (mean(families.iter().map(|it| it.0)) - before.mean) / before.deviation;
    expect("response in deviations", response, 0.758..0.838);
    let drift = mean(families.iter().map(|(young, parent)| young - parent));
    expect("mean mutation in standard errors", drift / mutation * 5000_f64.sqrt(), -4.0..4.0);
    expect(
        "size of mutations",
        mean(families.iter().map(|it| (it.0 - it.1).powi(2))).sqrt(),
        0.019..0.021,
    );
}

fn hunted_prey_get_faster(seeds: u64, seconds: u64) {
    let speeds = |changes, seed| {
        let mut world = world(&builtin("savanna", changes), seed);
        run(&mut world, seconds * 60);
        ["deer", "zebra"].map(|name| {
            world.traits(world.scenario().species_index(name).unwrap()).unwrap().speed.mean
        })
    };
    let ratios = (1001..1001 + seeds).flat_map(|seed| {
        let hunted = speeds("", seed);
        let safe = speeds(NO_PREDATORS, seed);
        [hunted[0] / safe[0], hunted[1] / safe[1]]
    });
    expect(
        "least speed of hunted prey over safe prey",
        ratios.fold(f64::INFINITY, f64::min),
        1.03..,
    );
}

#[test]
fn prey_evolve_to_be_faster_with_predators() {
    hunted_prey_get_faster(1, 300);
}

#[test]
#[ignore = "takes minutes"]
fn prey_evolve_to_be_faster_with_predators_on_ten_seeds() {
    hunted_prey_get_faster(10, 1200);
}
