//! Results do not depend on the tick's length, on the units, or on where the edge cuts the grass.
//!
//! One scenario sets every key. Each key's unit is listed here, so a new key fails until it has one.

use eco_core::{Activity, Cause, Scenario};

use crate::stage::*;

const EVERY_KEY: &str = "
    world = { width = 1100, height = 730, ticks_per_second = 30, turn_every = 0.25, max_animals = 9000 }
    end.seconds = 40
    grass = { patch = 60, energy = 200, start = 0.6, regrowth.hay = 0.06 }
    water = { spacing = 360, radius = 50 }
    day.seconds = 16
    weather.clear = { weight = 1, seconds = 10, growth = 1, ponds = 0.01, thirst = 1 }
    weather.drought = { weight = 0, seconds = 10, growth = 0.5, ponds = -0.03, thirst = 2 }
    schedule.dry = { at = 12, weather = 'drought', seconds = 10, add.deer = 40, remove.lion = 5 }
    schedule.hunt = { at = 4, every = 6, until = 30, remove_share.deer = 0.02 }
    terrain.wood = { symbol = 'w', growth = 1.5, speed = 0.7, cover = 0.5 }
    terrain.rock = { symbol = '#', growth = 0, blocks = ['trap'] }
    map.rows = ['ww....', 'w...#.', '...w..', '...ww.']

    [species.deer]
    count = 300
    size = 10
    speed = 40
    sprint = 60
    sight = 25
    wander = 3
    herding = 0.1
    mortality = 0.01
    lifespan = 35
    thirst = 20
    energy = { max = 100, start = 50, upkeep = 4, sprint = 2 }
    grazing = { grass = 'hay', bite = 0.15 }
    breeding = { every = 2, min_age = 3, min_energy = 80, cost = 30, litter = 2 }
    night = { sight = 0.7, sleep = 0.3 }
    evolution = { spread = 0.1, mutation = 0.02, speed_cost = 0.4, sight_cost = 0.1 }

    [species.lion]
    count = 25
    size = 16
    speed = 40
    sprint = 90
    sight = 40
    wander = 4
    energy = { max = 200, start = 100, upkeep = 8, sprint = 1 }
    hunting = { escape.deer = 0.8, meal = 60, hungry_below = 180, rest_after_meal = 1, rest_after_miss = 0.5 }

    [species.trap]  # it neither sees nor rests
    count = 25
    size = 12
    speed = 30
    passes_through = true
    hunting.escape.deer = 0.9
";

/// The powers of distance, time and energy in a key's unit. Nothing if it is no number.
fn unit(key: &str) -> Option<[i32; 3]> {
    let parts: Vec<&str> = key.split('.').collect();
    Some(match parts[..] {
        [.., "night", "sight" | "sleep"] | [.., "evolution" | "escape" | "add" | "remove", _] => {
            [0, 0, 0]
        }
        ["weather", _, "weight" | "growth" | "thirst"] | ["grass", "start"] => [0, 0, 0],
        [.., "count" | "max_animals" | "rules" | "herding" | "litter"] => [0, 0, 0],
        ["terrain", _, _] | [.., "remove_share", _] => [0, 0, 0],
        [.., "energy", "upkeep" | "sprint"] => [0, -1, 1],
        [.., "energy" | "max" | "start" | "meal" | "hungry_below" | "min_energy" | "cost"] => {
            [0, 0, 1]
        }
        [.., "width" | "height" | "patch" | "spacing" | "radius" | "size" | "sight"] => [1, 0, 0],
        [.., "speed" | "sprint"] => [1, -1, 0],
        [.., "ticks_per_second" | "bite" | "ponds" | "mortality"] | [.., "regrowth", _] => {
            [0, -1, 0]
        }
        [.., "seconds" | "turn_every" | "at" | "wander" | "lifespan" | "thirst"] => [0, 1, 0],
        [.., "every" | "until" | "min_age" | "rest_after_meal" | "rest_after_miss"] => [0, 1, 0],
        _ => return None,
    })
}

fn base() -> Scenario {
    Scenario::from_toml(EVERY_KEY).unwrap()
}

/// The same world in other units: all distances, times and energies multiplied by these.
fn in_other_units(factors: [f64; 3]) -> Scenario {
    let mut scenario = base();
    for key in keys(&scenario) {
        let Ok(mut value) = scenario.get(&key).unwrap().parse::<f64>() else { continue };
        let powers = unit(&key).unwrap_or_else(|| panic!("`{key}` needs a unit"));
        for (factor, power) in factors.iter().zip(powers) {
            value *= factor.powi(power);
        }
        // Twelve digits, so that a whole number of ticks a second stays whole.
        scenario.set(&key, &format!("{value:.11e}")).unwrap();
    }
    scenario
}

/// What happens in one run, as numbers without a unit.
fn outcomes(scenario: &Scenario, seed: u64) -> Vec<(String, f64)> {
    const SAMPLES: u32 = 20;
    let activities =
        [Activity::Fleeing, Activity::SeekingWater, Activity::Drinking, Activity::Sleeping];
    let mut world = world(scenario, seed);
    let mut doing = [0.0; 4];
    for _ in 0..SAMPLES {
        run_seconds(&mut world, scenario.end.seconds.unwrap() / f64::from(SAMPLES));
        for (total, activity) in doing.iter_mut().zip(activities) {
            *total += world.animals_unordered().filter(|it| it.activity == activity).count() as f64;
        }
    }
    let deer = &world.counts()[DEER];
    let captures =
        world.animals().filter(|it| it.species_name == "trap").map(|it| f64::from(it.captures));
    let mut outcomes = vec![
        ("deer".into(), deer.living as f64),
        ("births".into(), deer.born as f64),
        ("lions".into(), world.counts()[LION].living as f64),
        ("trapped".into(), captures.sum()),
        ("grass".into(), world.grass().unwrap().mean_level(0)),
        ("ponds".into(), world.pond_depth()),
        (
            "speed gene".into(),
            world.traits(DEER).unwrap().speed.mean / scenario.species["deer"].sprint.unwrap(),
        ),
    ];
    outcomes
        .extend(Cause::ALL.iter().map(|cause| (cause.to_string(), deer.died_of(*cause) as f64)));
    outcomes.extend(activities.iter().map(Activity::to_string).zip(doing));
    outcomes
}

/// Each outcome's name, its mean over seeds, and the variance of that mean.
fn summary(scenario: &Scenario, seeds: u64) -> Vec<(String, f64, f64)> {
    let runs: Vec<_> = (0..seeds).map(|seed| outcomes(scenario, seed)).collect();
    let summarise = |index: usize| {
        let centre = mean(runs.iter().map(|run| run[index].1));
        let variance = mean(runs.iter().map(|run| (run[index].1 - centre).powi(2)));
        (runs[0][index].0.clone(), centre, variance / (seeds - 1) as f64)
    };
    (0..runs[0].len()).map(summarise).collect()
}

/// No mean may differ by more than four standard errors and 1%.
fn assert_alike(reference: &Scenario, others: &[(String, Scenario)], seeds: u64) {
    let expected = summary(reference, seeds);
    let mut faults = Vec::new();
    for (label, scenario) in others {
        let mut line = format!("{label}:");
        for ((name, a, a_variance), (_, b, b_variance)) in
            expected.iter().zip(summary(scenario, seeds))
        {
            line += &format!(" {name} {:+.1}%", (b - a) / a.max(1e-9) * 100.0);
            if (a - b).abs() > 4.0 * (a_variance + b_variance).sqrt() + 0.01 * a {
                faults.push(format!("{label}: {name} is {b}, not {a}"));
            }
        }
        println!("{line}");
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

fn the_tick_does_not_matter(seeds: u64) {
    let at_rate = |rate| changed(base(), &format!("world.ticks_per_second={rate}"));
    assert_alike(
        &at_rate(60),
        &[30, 120].map(|rate| (format!("{rate} ticks a second"), at_rate(rate))),
        seeds,
    );
}

fn the_units_do_not_matter(seeds: u64) {
    // Each is as far as some key's range lets it go.
    let factors = [
        [0.01, 1.0, 1.0],
        [15.0, 1.0, 1.0],
        [1.0, 0.1, 1.0],
        [1.0, 30.0, 1.0],
        [1.0, 1.0, 0.0002],
        [1.0, 1.0, 50.0],
    ];
    assert_alike(&base(), &factors.map(|it| (format!("{it:?}"), in_other_units(it))), seeds);
}

#[test]
fn halving_or_doubling_the_tick_changes_no_mean() {
    the_tick_does_not_matter(24);
}

#[test]
fn other_units_of_distance_time_or_energy_change_no_mean() {
    the_units_do_not_matter(24);
}

#[test]
#[ignore = "takes minutes"]
fn neither_tick_nor_units_change_a_mean_over_400_seeds() {
    the_tick_does_not_matter(400);
    the_units_do_not_matter(400);
}

#[test]
fn the_scenario_has_every_key_of_the_built_in_ones() {
    let last_parts = |scenario: &Scenario| -> Vec<String> {
        let numbers = keys(scenario)
            .into_iter()
            .filter(|key| scenario.get(key).unwrap().parse::<f64>().is_ok());
        let unnamed = numbers.filter(|key| !key.contains("escape") && !key.contains("regrowth"));
        unnamed.map(|key| key.rsplit('.').next().unwrap().into()).collect()
    };
    let known = last_parts(&base());
    for (name, _) in Scenario::BUILTIN {
        for key in last_parts(&builtin(name, "")) {
            assert!(known.contains(&key), "{key}");
        }
    }
}

#[test]
fn grazers_are_in_proportion_to_the_area_wherever_the_edge_cuts_the_patches() {
    let settled = |width: f64, height: f64| {
        let scenario = bare(&format!(
            "world={{width={width}, height={height}, ticks_per_second=20, turn_every=0.25}};
             grass={{patch=80, energy=700, regrowth.hay=0.1}};
             species.deer={{count={}, size=2, speed=16, wander=2, passes_through=true}};
             species.deer.energy={{max=100, start=50, upkeep=4}}; species.deer.grazing={{grass='hay', bite=0.05}};
             species.deer.breeding={{every=2, min_energy=80, cost=40}}",
            (width * height / 500.0).round()
        ));
        let mut world = world(&scenario, 1);
        run_seconds(&mut world, 150.0);
        let deer = mean((0..100).map(|_| {
            run_seconds(&mut world, 1.0);
            world.population() as f64
        }));
        (deer / (width * height), world.grass().unwrap().mean_level(0))
    };
    let (usual_density, usual_grass) = settled(480.0, 480.0);
    for (width, height) in [(481.0, 481.0), (490.0, 490.0), (520.0, 450.0), (960.0, 480.0)] {
        let (density, grass) = settled(width, height);
        assert!(
            (density / usual_density - 1.0).abs() < 0.02,
            "{width}: {density}, not {usual_density}"
        );
        assert!((grass - usual_grass).abs() < 0.01, "{width}: {grass}, not {usual_grass}");
    }
}

#[test]
fn doubling_the_area_doubles_every_number() {
    let mut small = base();
    small.scale_to(1400).unwrap();
    let mut large = small.clone();
    large.scale_to(2800).unwrap();
    for ((name, small, variance), (_, large, _)) in
        summary(&small, 6).into_iter().zip(summary(&large, 6))
    {
        let expected =
            if ["grass", "ponds", "speed gene"].contains(&name.as_str()) { 1.0 } else { 2.0 };
        let allowed = 4.0 * variance.sqrt() + 0.03 * small;
        assert!((large / expected - small).abs() <= allowed, "{name}: {small} and {large}");
    }
}
