//! Each of the savanna's mechanisms, alone on a bare field.

use eco_core::{Activity, Cause, Event, Input, Weather, World};

use crate::stage::*;

const HAY: &str =
    "grass={patch=400, energy=100, regrowth.hay=0}; species.deer.grazing={grass='hay', bite=0.5};
                   species.deer.energy={max=500, start=10, upkeep=0}";

fn activity(world: &World, id: u64) -> Activity {
    world.animal(id).unwrap().activity
}

fn grass(world: &World) -> f64 {
    world.grass().unwrap().mean_level(0)
}

#[test]
fn a_hungry_lion_runs_down_a_fleeing_deer_and_rests_when_fed() {
    let scenario = bare(
        "species.deer.sight=30; species.deer.sprint=30; species.lion.sight=50; species.lion.sprint=90;
         species.lion.energy={max=100, start=40, upkeep=1, sprint=10}; species.lion.hunting.hungry_below=60",
    );
    let mut world = scene(&scenario, 1, &[at("lion", 100.0, 200.0), at("deer", 145.0, 200.0)]);
    assert_eq!(
        [activity(&world, 0), activity(&world, 1)],
        [Activity::Chasing, Activity::Wandering]
    );
    run(&mut world, 18);
    assert_eq!(activity(&world, 1), Activity::Fleeing);
    assert!((world.animal(0).unwrap().energy.unwrap() - (40.0 - 19.0 / 60.0 - 3.0)).abs() < 0.01);
    run(&mut world, 30);
    world.step(&[at("deer", world.animal(0).unwrap().position.x, 200.0)]);
    assert_eq!((activity(&world, 0), world.animal(0).unwrap().captures), (Activity::Resting, 1));
}

#[test]
fn grazers_that_share_a_patch_share_its_energy_and_make_none() {
    for (deer, bite) in [(1, 0.5), (7, 30.0)] {
        let scenario =
            bare(&format!("{HAY}; species.deer.count={deer}; species.deer.grazing.bite={bite}"));
        let mut world = world(&scenario, 1);
        run(&mut world, 60);
        let gains: Vec<f64> = world.animals().map(|it| it.energy.unwrap() - 10.0).collect();
        assert!((gains.iter().sum::<f64>() - 100.0 * (1.0 - grass(&world))).abs() < 0.01);
        assert!(gains.iter().all(|&gain| gain == gains[0] && gain > 14.0));
    }
}

#[test]
fn grass_regrows_at_the_weathers_pace() {
    for (weather, rate) in
        [(Weather::Clear, 0.1), (Weather::Rain, 0.2), (Weather::Drought, 0.0_f64)]
    {
        let pattern = "weather={rain.growth=2, drought.growth=0}";
        let scenario =
            bare(&format!("grass={{patch=3, energy=1, start=0, regrowth.hay=0.1}}; {pattern}"));
        let mut world = scene(&scenario, 1, &[Input::Weather { weather, seconds: None }]);
        run(&mut world, 299);
        assert!((grass(&world) - (1.0 - (-5.0 * rate).exp())).abs() < 1e-3, "{weather}");
    }
}

#[test]
fn animals_drink_until_a_drought_dries_the_ponds_and_rain_fills_them() {
    let scenario = bare(
        "water={spacing=200, radius=40}; weather={drought={ponds=-1, seconds=99}, rain.ponds=1};
         species.deer={count=10, size=4, speed=60, thirst=12}",
    );
    let mut world = world(&scenario, 1);
    let mut seen = Vec::new();
    for _ in 0..3600 {
        world.step(&[]);
        let deer = world.animal(0).unwrap();
        let distance = |pond: eco_core::Pond| {
            (pond.centre.x - deer.position.x).hypot(pond.centre.y - deer.position.y)
        };
        assert!(
            deer.activity != Activity::Drinking
                || world.ponds().any(|pond| distance(pond) <= pond.radius)
        );
        seen.push(deer.activity);
    }
    assert!(seen.contains(&Activity::SeekingWater) && seen.contains(&Activity::Drinking));
    assert_eq!((world.population(), world.ponds().count()), (10, 4));

    world.step(&[Input::Weather { weather: Weather::Drought, seconds: None }]);
    run(&mut world, 14 * 60);
    assert_eq!(world.counts()[DEER].died_of(Cause::Thirst), 10);
    assert!(world.ponds().all(|pond| pond.radius == 0.0));
    world.step(&[Input::Weather { weather: Weather::Rain, seconds: None }]);
    run(&mut world, 60);
    assert!(world.ponds().all(|pond| pond.radius == pond.full_radius));
}

#[test]
fn the_seed_places_the_ponds() {
    let ponds = |seed| world(&builtin("savanna", ""), seed).ponds().collect::<Vec<_>>();
    assert!(ponds(1) == ponds(1) && ponds(1) != ponds(2));
}

#[test]
fn at_night_prey_see_less_and_sleep() {
    let scenario =
        bare("day.seconds=8; species.deer.sight=50; species.deer.night={sight=0.5, sleep=1}");
    let mut world = scene(&scenario, 1, &[at("deer", 100.0, 200.0), at("lion", 140.0, 200.0)]);
    for (daylight, doing) in
        [(1.0, Activity::Fleeing), (0.0, Activity::Sleeping), (1.0, Activity::Fleeing)]
    {
        assert_eq!((world.daylight(), activity(&world, 0)), (daylight, doing));
        run(&mut world, 240);
    }
}

#[test]
fn weather_comes_in_spells_by_weight() {
    let pattern = "weather={clear={weight=3, seconds=1}, rain={weight=1, seconds=1}}; world.ticks_per_second=2";
    let mut world = world(&bare(pattern), 1);
    let mut spells = Vec::new();
    for _ in 0..4002 {
        world.step(&[]);
        spells.extend_from_slice(world.events());
    }
    let count = |weather| spells.iter().filter(|it| **it == Event::Weather(weather)).count();
    assert_eq!((spells.len(), count(Weather::Drought)), (2000, 0));
    assert!(count(Weather::Rain).abs_diff(500) < 80);
}

#[test]
fn animals_die_of_old_age_around_their_lifespan() {
    let mut world = world(&bare("species.deer.count=200; species.deer.lifespan=4"), 1);
    run(&mut world, 59);
    assert_eq!(world.population(), 200);
    while world.population() > 0 {
        assert!(world.animals().all(|it| it.age < 5.0));
        world.step(&[]);
    }
    assert_eq!(world.counts()[DEER].died_of(Cause::OldAge), 200);
}

#[test]
fn speed_and_sight_each_cost_upkeep() {
    let genes = "species.lion.evolution={spread=0.2, speed_cost=0.5, sight_cost=0.25}";
    let body = "species.lion.count=20; species.lion.speed=10; species.lion.sight=10";
    let mut world =
        world(&bare(&format!("{body}; species.lion.energy={{max=100, upkeep=10}}; {genes}")), 1);
    run(&mut world, 60);
    for lion in world.animals() {
        let extra = |value: f64| (value / 10.0).powi(2) - 1.0;
        let upkeep = 10.0 * (1.0 + 0.5 * extra(lion.top_speed) + 0.25 * extra(lion.sight));
        assert!((lion.energy.unwrap() - (100.0 - upkeep)).abs() < 0.01);
        assert!((lion.speed - lion.top_speed).abs() < 0.05);
    }
}
