//! Every accepted rate holds in the mean to 1%, however small or large it is beside the tick and the turn.

use eco_core::{Activity, Cause, Event, Input, Point, Weather, World};

use crate::stage::*;

/// Ticks a second, and seconds between turns: the extremes, and turns that are no whole number of ticks.
const CLOCKS: [(f64, f64); 4] = [(1.0, 0.0), (1000.0, 0.0), (30.0, 0.25), (10.0, 4.0)];
const BARREN: &str = "grass={patch=400, energy=0, regrowth.hay=0}";
/// Room for many deer that never touch anything.
const OPEN: &str = "world.width=1e6; world.height=1e6; species.deer.passes_through=true";

/// Runs a check with each clock. It gets a maker of worlds, and the seconds from turn to turn.
fn on_each_clock(check: impl Fn(&dyn Fn(&str) -> World, f64)) {
    for (rate, turn_every) in CLOCKS {
        println!("{rate} ticks a second, and a turn every {turn_every} s");
        let clock = format!("world.ticks_per_second={rate}; world.turn_every={turn_every}");
        check(
            &|changes| world(&bare(&format!("{clock}; {changes}")), 1),
            turn_every.max(1.0 / rate),
        );
    }
}

#[track_caller]
fn assert_holds(measured: f64, expected: f64) {
    assert!((measured / expected - 1.0).abs() < 0.01, "{measured}, not {expected}");
}

fn energy(world: &World) -> f64 {
    mean(world.animals().filter_map(|animal| animal.energy))
}

#[test]
fn speeds() {
    for rate in [1.0, 60.0, 1000.0] {
        for (size, stride) in [(0.1, 0.000_021), (0.1, 0.0052), (250.0, 0.000_3), (250.0, 74.9)] {
            let speed = stride * rate;
            let scenario = bare(&format!(
                "{OPEN}; world.ticks_per_second={rate}; species.deer.size={size}; species.deer.speed={speed}"
            ));
            let start = Point::new(1000.0, 1000.0);
            let mut world =
                scene(&scenario, 1, &[facing("deer", start.x, start.y, Point::new(24.0, 7.0))]);
            let ticks = if stride < 0.001 { 100_000 } else { 5000 };
            run(&mut world, ticks - 1);
            let end = world.animal(0).unwrap().position;
            let seconds = world.seconds();
            assert_holds((end.x - start.x) / seconds, speed * 0.96);
            assert_holds((end.y - start.y) / seconds, speed * 0.28);
        }
    }
}

#[test]
fn upkeep_and_the_cost_of_a_sprint() {
    on_each_clock(|world, turn| {
        for (store, share_a_turn) in [(0.01, 1e-4), (100.0, 1e-7), (10_000.0, 2.5e-9)] {
            let rate = store * share_a_turn / turn;
            let deer = format!(
                "species.deer.energy={{max={store}, upkeep={rate}, sprint={}}}",
                2.0 * rate
            );
            for (sight, spent) in [(0, rate), (1000, 3.0 * rate)] {
                let mut world = world(&format!("{BARREN}; {deer}; species.deer.sight={sight}"));
                world.step(&[at("deer", 50.0, 50.0), at("lion", 300.0, 300.0)]);
                run_seconds(&mut world, 1000.0 * turn);
                assert_holds((store - energy(&world)) / world.seconds(), spent);
            }
        }
    });
}

#[test]
fn thirst_in_each_weather() {
    on_each_clock(|world, turn| {
        for thirst in [5000.0 * turn, 1e9] {
            let mut world = world(&format!(
                "water={{spacing=400, radius=1}}; weather.drought.thirst=2; species.deer.count=1; species.deer.thirst={thirst}"
            ));
            for (weather, multiple) in [(Weather::Clear, 1.0), (Weather::Drought, 2.0)] {
                world.step(&[Input::Weather { weather, seconds: Some(1e9) }]);
                let water = |world: &World| world.animal(0).unwrap().water.unwrap();
                let before = water(&world);
                // The slowest loss is a thousandth of a step a turn.
                let seconds =
                    if thirst == 1e9 { 400.0_f64.max(300.0 * turn) } else { 300.0 * turn };
                run_seconds(&mut world, seconds);
                assert_holds((before - water(&world)) / seconds, multiple / thirst);
            }
        }
    });
}

#[test]
fn bites() {
    on_each_clock(|world, turn| {
        for (share_a_turn, turns) in [(1e-9, 8000.0), (1e-3, 1000.0), (0.9, 2.0)] {
            let bite = share_a_turn / turn;
            let mut world = world(&format!(
                "grass={{patch=400, energy=5000, regrowth.hay=0}}; species.deer.count=1;
                 species.deer.grazing={{grass='hay', bite={bite}}}; species.deer.energy={{max=10000, start=1, upkeep=0}}"
            ));
            run_seconds(&mut world, turns * turn);
            let eaten = -(-share_a_turn * turns).exp_m1();
            assert_holds(1.0 - world.grass().unwrap().mean_level(0), eaten);
            assert_holds(energy(&world) - 1.0, 5000.0 * eaten);
        }
    });
}

#[test]
fn regrowth_in_each_weather() {
    on_each_clock(|world, _| {
        for (rate, growth, seconds) in
            [(5e-10, 1.0, 3000.0), (7e-6, 0.5, 120.0), (0.01, 100.0, 2.0), (900.0, 0.001, 1.0)]
        {
            let mut world = world(&format!(
                "grass={{patch=150, energy=1, start=0, regrowth.hay={rate}}}; weather.clear.growth={growth}"
            ));
            run_seconds(&mut world, seconds);
            assert_holds(
                world.grass().unwrap().mean_level(0),
                -f64::exp_m1(-rate * growth * seconds),
            );
        }
    });
}

#[test]
fn the_ponds_loss() {
    on_each_clock(|world, _| {
        for rate in [1e-9, 0.005] {
            let mut world = world(&format!("weather.clear.ponds=-{rate}"));
            run_seconds(&mut world, 100.0);
            assert_holds(1.0 - world.pond_depth(), rate * 100.0);
        }
    });
}

#[test]
fn births() {
    on_each_clock(|world, turn| {
        for births_a_turn in [0.3, 3.5, 200.0] {
            let every = (turn / births_a_turn).max(0.001);
            // The world is full, so the parents stay the same and each birth is counted as turned away.
            let mut world = world(&format!(
                "{OPEN}; world.max_animals=2000; species.deer.count=2000; species.deer.breeding.every={every}"
            ));
            run_seconds(&mut world, 100.0 * turn);
            let births = world.counts()[DEER].turned_away as f64;
            assert_holds(births / 2000.0 / world.seconds(), 1.0 / every);
        }
    });
}

#[test]
fn a_population_grows_alike_with_any_turn() {
    for turn_every in [0.0, 1.0, 4.0] {
        let changes = format!(
            "world.turn_every={turn_every}; species.deer.count=2000; species.deer.breeding.every=2"
        );
        let mut world = world(&bare(&format!("{OPEN}; {changes}")), 1);
        run_seconds(&mut world, 6.0);
        assert!(
            (world.population() as f64 / 2000.0 / 3_f64.exp() - 1.0).abs() < 0.06,
            "{}",
            world.population()
        );
    }
}

#[test]
fn changes_of_course() {
    // A veer by up to a right angle leaves 2/π of the old direction, in the mean.
    let kept = std::f64::consts::FRAC_2_PI;
    on_each_clock(|world, turn| {
        for veers in [0.25_f64, 2.5] {
            let wander = (turn / veers).max(0.001);
            let mut world =
                world(&format!("{OPEN}; species.deer.count=20000; species.deer.wander={wander}"));
            let before = world.clone();
            run_seconds(&mut world, 2.0 * turn);
            let pairs = before.animals().zip(world.animals());
            let cosine =
                mean(pairs.map(|(a, b)| a.heading.x * b.heading.x + a.heading.y * b.heading.y));
            let veers = turn / wander;
            let a_turn = kept.powf(veers.floor()) * (1.0 - veers.fract() * (1.0 - kept));
            assert!((cosine - a_turn * a_turn).abs() < 0.015, "{cosine} with {veers} veers a turn");
        }
    });
}

#[test]
fn deviations_of_genes() {
    for spread in [0.000_06, 0.000_1, 0.000_2, 0.1] {
        let deer = format!(
            "species.deer.count=300000; species.deer.speed=1; species.deer.evolution.spread={spread}"
        );
        let world = world(&bare(&format!("{OPEN}; {deer}")), 1);
        assert_holds(world.traits(DEER).unwrap().speed.deviation, spread);
    }
}

#[test]
fn lifespans() {
    on_each_clock(|world, turn| {
        let lifespan = 6.3 * turn;
        let mut world =
            world(&format!("{OPEN}; species.deer.count=4000; species.deer.lifespan={lifespan}"));
        let mut total: f64 = world.animals().map(|deer| deer.age).sum();
        while world.population() > 0 {
            total += world.population() as f64 * world.scenario().world.seconds(1);
            world.step(&[]);
        }
        assert_holds(total / 4000.0, lifespan);
    });
}

#[test]
fn rests_after_a_meal_and_after_a_miss() {
    for (rate, rest) in [(1, 1.5), (15, 0.1), (60, 0.04), (1000, 0.0025)] {
        let clock = format!("world.ticks_per_second={rate}");
        let lion = |habits: String| {
            let scenario = bare(&format!("{clock}; species.lion.hunting={{{habits}}}"));
            scene(&scenario, 1, &[at("lion", 200.0, 200.0)])
        };
        // With a deer always under its nose, all of a lion's time goes on rests.
        let seconds_a_kill = |mut world: World| {
            for _ in 0..200_000 {
                let deer = (world.counts()[DEER].living == 0).then(|| at("deer", 200.0, 200.0));
                world.step(deer.as_slice());
            }
            world.seconds() / world.counts()[DEER].died_of(Cause::Eaten) as f64
        };
        let sure = lion(format!("escape.deer=0, rest_after_meal={rest}"));
        assert_holds(seconds_a_kill(sure), rest);
        let unsure = lion(format!(
            "escape.deer=0.2, rest_after_meal={rest}, rest_after_miss={}",
            2.0 * rest
        ));
        assert_holds(seconds_a_kill(unsure), rest + 2.0 * rest * 0.2 / 0.8);
    }
}

#[test]
fn spells_days_and_sleep_that_are_no_whole_number_of_ticks() {
    let scenario = bare(
        "world.ticks_per_second=2; weather.clear.seconds=1.3; day.seconds=20.2;
         species.deer.count=30; species.deer.night.sleep=0.3",
    );
    let mut world = world(&scenario, 1);
    let mut spells = 0.0;
    let mut dusks = 0.0;
    let mut asleep = Vec::new();
    for _ in 0..40_000 {
        let was_day = world.daylight() >= 0.5;
        world.step(&[]);
        spells += world.events().iter().filter(|it| matches!(it, Event::Weather(_))).count() as f64;
        if world.daylight() < 0.5 {
            dusks += f64::from(was_day);
            asleep.extend(world.animals().map(|it| f64::from(it.activity == Activity::Sleeping)));
        }
    }
    assert_holds(world.seconds() / spells, 1.3);
    assert!((world.seconds() / dusks - 20.2).abs() < 0.03);
    assert_holds(mean(asleep), 0.3);
}

#[test]
fn grazers_live_on_a_bite_that_is_a_tiny_share_of_their_patch() {
    let scenario = bare(
        "grass={patch=40, energy=1e6, regrowth.hay=0.001}; species.deer.count=20; species.deer.speed=20;
         species.deer.energy={max=5, upkeep=3}; species.deer.grazing={grass='hay', bite=4e-6}",
    );
    let mut world = world(&scenario, 1);
    run_seconds(&mut world, 200.0);
    assert_eq!(world.counts()[DEER].died_of(Cause::Starved), 0);
}

#[test]
fn a_new_store_keeps_the_energy_that_an_animal_has() {
    let scenario = bare("species.lion.count=1; species.lion.energy={max=10, start=7.5, upkeep=0}");
    for (store, kept) in [(9000.0, 7.5), (8.0, 7.5), (0.5, 0.5)] {
        let change = Input::set("species.lion.energy", format!("{{max={store}, upkeep=0}}"));
        assert_eq!(energy(&scene(&scenario, 1, &[change])), kept);
    }
}
