//! The two built-in scenarios that have a map do what their first lines say.

use eco_core::{Cause, World};

use super::expect;
use crate::stage::*;

/// The mean number of lynx over the last five minutes, in the western reserve and in the eastern.
fn lynx(changes: &str, seed: u64) -> (f64, f64) {
    let mut world = world(&builtin("corridor", changes), seed);
    run_seconds(&mut world, 600.0);
    let mut west = 0.0;
    let mut east = 0.0;
    for _ in 0..60 {
        run_seconds(&mut world, 5.0);
        for lynx in world.animals().filter(|it| it.species_name == "lynx") {
            *if lynx.position.x < 2000.0 { &mut west } else { &mut east } += 1.0 / 60.0;
        }
    }
    assert_sound(&world);
    (west, east)
}

fn link_matters(seeds: u64) {
    let linked = for_seeds(3001..3001 + seeds, |seed| lynx("", seed));
    let apart =
        for_seeds(3001..3001 + seeds, |seed| lynx("terrain.link.blocks=['deer', 'lynx']", seed));
    let in_all = |runs: &[(f64, f64)]| mean(runs.iter().map(|(west, east)| west + east));
    expect("lynx in the east without the link", mean(apart.iter().map(|it| it.1)), ..=0.0);
    expect("lynx without the link", in_all(&apart), 20.0..);
    expect("lynx with the link", in_all(&linked), 1.7 * in_all(&apart)..);
}

#[test]
fn a_link_lets_the_lynx_into_the_second_reserve() {
    link_matters(1);
}

#[test]
#[ignore = "takes a minute"]
fn a_link_matters_on_twenty_seeds() {
    link_matters(20);
}

/// Runs the elk range on for some days, and gives the kills for each wolf in 100 of them.
fn kill_rate(world: &mut World, days: u32) -> f64 {
    let eaten = |world: &World| world.counts()[0].died_of(Cause::Eaten) as f64;
    let before = eaten(world);
    let mut wolf_days = 0.0;
    for _ in 0..days {
        run_seconds(world, 1.0);
        wolf_days += world.counts()[1].living as f64;
    }
    100.0 * (eaten(world) - before) / wolf_days
}

#[test]
fn wolves_kill_as_many_elk_as_they_were_seen_to() {
    expect(
        "kills in 100 days of a wolf",
        kill_rate(&mut world(&builtin("elk", ""), 1), 150),
        6.5..11.8,
    );
}

#[test]
#[ignore = "takes minutes"]
fn wolves_and_elk_last_twenty_years() {
    let ends = for_seeds(3001..3003, |seed| {
        let mut world = world(&builtin("elk", ""), seed);
        run_seconds(&mut world, 7300.0);
        [0, 1].map(|species| world.counts()[species].living as f64)
    });
    for [elk, wolves] in ends {
        expect("elk after twenty years", elk, 2000.0..);
        expect("wolves after twenty years", wolves, 10.0..);
    }
}
