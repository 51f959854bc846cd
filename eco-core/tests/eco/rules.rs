//! Meals, births, deaths and endings.

use eco_core::{Cause, End, Event, History, Input, Sample};
use proptest::prelude::*;

use crate::stage::*;

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn animals_stay_inside_and_counts_agree_with_events(seed: u64, savanna: bool) {
        let mut scenario = builtin(if savanna { "savanna" } else { "classic" }, "");
        scenario.scale_to(150).unwrap();
        let mut world = world(&scenario, seed);
        let mut born = 0;
        let mut died = 0;
        for _ in 0..2400 {
            world.step(&[]);
            assert_sound(&world);
            for event in world.events() {
                match *event {
                    Event::Born { id, .. } => {
                        prop_assert_eq!(id, 150 + born, "ids are never reused");
                        born += 1;
                    }
                    Event::Died { id, .. } => {
                        prop_assert_eq!(world.animal(id), None);
                        died += 1;
                    }
                    _ => {}
                }
            }
        }
        prop_assert!(born > 0 && died > 0);
        prop_assert_eq!(born, world.counts().iter().map(|it| it.born).sum::<u64>());
        prop_assert_eq!(died, world.counts().iter().map(|it| it.died()).sum::<u64>());
    }
}

#[test]
fn ten_predators_starve_together_on_tick_two() {
    let scenario = bare(
        "species.lion.count=10; species.lion.energy={max=2, upkeep=60}; end.when_predators_gone=true",
    );
    let mut world = world(&scenario, 1);
    for (living, end) in [(10, None), (10, None), (0, Some(End::PredatorsGone))] {
        assert_eq!((world.counts()[LION].living, world.end()), (living, end));
        world.step(&[]);
    }
    assert_eq!(world.counts()[LION].died_of(Cause::Starved), 10);
}

#[test]
fn two_lions_on_one_deer_make_one_meal_and_the_deer_does_nothing_more() {
    let scenario = bare(
        "species.lion.energy={max=200, start=50, upkeep=0}; species.lion.hunting.meal=70;
         grass={patch=400, energy=10, regrowth.hay=0}; species.deer.grazing={grass='hay', bite=1};
         species.deer.breeding.every=0.001; end.when_prey_gone=true",
    );
    let mut world = scene(
        &scenario,
        1,
        &[at("lion", 192.0, 200.0), at("lion", 208.0, 200.0), at("deer", 200.0, 200.0)],
    );
    let mut lions: Vec<_> = world.animals().map(|it| (it.captures, it.energy.unwrap())).collect();
    lions.sort_by_key(|it| it.0);
    assert_eq!(lions, [(0, 50.0), (1, 120.0)]);
    let grass = Sample::of(&world).grass;
    run(&mut world, 5);
    let deer = &world.counts()[DEER];
    assert_eq!((deer.died_of(Cause::Eaten), deer.born, world.end()), (1, 0, Some(End::PreyGone)));
    assert_eq!(Sample::of(&world).grass, grass);
}

#[test]
fn prey_escape_as_often_as_the_scenario_says() {
    let scenario = bare("species.lion.hunting.escape.deer=0.7");
    let inputs = [at("lion", 200.0, 200.0), at("deer", 205.0, 200.0)];
    let escapes: u64 =
        (0..4000).map(|seed| scene(&scenario, seed, &inputs).counts()[DEER].living).sum();
    assert!(escapes.abs_diff(2800) < 120, "{escapes}");
}

#[test]
fn animals_in_the_corners_give_birth_inside_the_world() {
    let corners =
        [(0.0, 0.0), (400.0, 0.0), (0.0, 400.0), (400.0, 400.0)].map(|(x, y)| at("deer", x, y));
    let world =
        scene(&bare("species.deer.breeding.every=0.05; world.ticks_per_second=20"), 1, &corners);
    assert_eq!(world.population(), 8);
    assert_sound(&world);
}

#[test]
fn a_parent_pays_for_its_young() {
    let scenario = bare(
        "species.lion.energy={max=100, upkeep=0}; species.lion.breeding={every=0.001, cost=30, min_energy=80}",
    );
    let mut world = scene(&scenario, 1, &[at("lion", 200.0, 200.0)]);
    run(&mut world, 10);
    assert_eq!(world.census().map(|it| it.energy.unwrap()).collect::<Vec<_>>(), [70.0, 30.0]);
}

#[test]
fn unchecked_breeding_stops_at_the_cap_or_when_the_ground_is_full() {
    for (cap, most) in [("world.max_animals=500", 500), ("", 3200)] {
        let mut world = world(
            &bare(&format!("species.deer.count=3; species.deer.breeding.every=0.01; {cap}")),
            1,
        );
        run(&mut world, 30);
        assert_eq!(world.population(), most);
        assert!(world.counts()[DEER].turned_away > 0);
    }
}

#[test]
fn without_grass_only_grazers_and_prey_are_fed() {
    let body = "count=5, size=10, speed=0, energy={max=1, upkeep=10}";
    let scenario = bare(&format!(
        "species.deer={{{body}}}; species.gnu={{{body}, grazing={{grass='hay', bite=1}}}}; species.owl={{{body}}}"
    ));
    let mut world = world(&scenario, 1);
    run(&mut world, 10);
    let living: Vec<u64> = world.counts().iter().map(|counts| counts.living).collect();
    assert_eq!(living, [5, 5, 0, 0], "deer, gnu, lion and owl");
}

#[test]
fn a_side_that_never_lived_does_not_end_the_run() {
    let mut world = world(&builtin("classic", "species.lion.count=0; end.seconds=1"), 1);
    run(&mut world, 59);
    assert_eq!(world.end(), None);
    world.step(&[]);
    assert_eq!(world.end(), Some(End::TimeUp));
}

#[test]
fn an_animal_added_on_every_tick_is_counted_and_ends_nothing_falsely() {
    let mut world = world(
        &builtin("classic", "end.seconds=9999; world.width=4000; species.deer.breeding=off"),
        1,
    );
    for tick in 0..10_000 {
        world.step(&[Input::add("deer", 1)]);
        assert_eq!(
            world.end() == Some(End::PreyGone),
            world.animals_unordered().all(|it| it.species != DEER)
        );
        if tick % 50 == 0 {
            assert_sound(&world);
        }
    }
    assert_eq!(world.counts()[DEER].added, 10_020);
}

#[test]
fn most_classic_hunts_are_long_and_eventful() {
    let eventful = (100..140).filter(|&seed| {
        let mut world = world(&builtin("classic", ""), seed);
        while world.end().is_none() {
            world.step(&[]);
        }
        let [deer, lion] = world.counts() else { panic!("two species") };
        world.seconds() > 100.0
            && deer.died_of(Cause::Eaten) > 20
            && lion.born > 0
            && lion.died() > 0
    });
    assert!(eventful.count() >= 28);
}

#[test]
fn classic_runs_to_its_end_when_crowded() {
    let mut world = world(
        &builtin("classic", "species.lion.count=99; species.deer.count=999; end.seconds=9999"),
        1,
    );
    while world.end().is_none() {
        world.step(&[]);
    }
    assert_sound(&world);
    assert!(world.counts()[DEER].died_of(Cause::Eaten) > 900 && world.counts()[LION].born > 0);
}

#[test]
fn a_rewound_run_repeats_itself_and_its_history() {
    let mut world = world(&builtin("savanna", ""), 1);
    let mut history = History::new(1, 1000);
    let mut run_to = |world: &mut eco_core::World, tick| {
        history.observe(world);
        while world.tick() < tick {
            world.step(&[]);
            history.observe(world);
        }
        history.samples().to_vec()
    };
    run_to(&mut world, 50);
    let mut rewound = world.clone();
    let first = run_to(&mut world, 100);
    let second = run_to(&mut rewound, 100);
    assert_eq!((rewound.digest(), second.len()), (world.digest(), 101));
    assert_eq!(first, second);
}

#[test]
fn a_long_history_thins_out_evenly() {
    let mut world = world(&bare(""), 1);
    let mut history = History::new(2, 10);
    for _ in 0..=100 {
        history.observe(&world);
        world.step(&[]);
    }
    assert_eq!(
        history.samples().iter().map(|it| it.tick).collect::<Vec<_>>(),
        [0, 16, 32, 48, 64, 80, 96]
    );
}

#[test]
fn a_sample_fills_its_header_and_agrees_with_the_animals() {
    let mut world = world(&builtin("savanna", "species.tiger.count=0"), 1);
    run(&mut world, 600);
    let header = Sample::header(world.scenario());
    let row = Sample::of(&world).row();
    assert_eq!(header[..6], ["tick", "deer", "lion", "tiger", "zebra", "seconds"]);
    assert_eq!(header.len(), row.len());
    let cell = |name: &str| row[header.iter().position(|it| it == name).unwrap()].as_str();
    assert_eq!((cell("tick"), cell("tiger"), cell("tiger.speed_mean")), ("600", "0", ""));

    let speeds: Vec<f64> =
        world.animals().filter(|it| it.species == DEER).map(|it| it.top_speed).collect();
    let mean = speeds.iter().sum::<f64>() / speeds.len() as f64;
    let deviation =
        (speeds.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / speeds.len() as f64).sqrt();
    assert!((cell("deer.speed_mean").parse::<f64>().unwrap() - mean).abs() < 1e-4);
    assert!((cell("deer.speed_sd").parse::<f64>().unwrap() - deviation).abs() < 1e-4);
}
