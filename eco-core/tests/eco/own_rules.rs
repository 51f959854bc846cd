//! What a `Behaviour` can read and do.

use eco_core::{Activity, Behaviour, Cause, Error, Event, Input, Point, Turn, World};
use serde::{Deserialize, Serialize};

use crate::stage::*;

/// Makes a world whose behaviour is these few lines, and steps it once with some inputs.
macro_rules! scene_with {
    ($scenario:expr, $inputs:expr, $($methods:tt)+) => {{
        #[derive(Serialize, Deserialize)]
        struct Rule;

        impl Behaviour for Rule {
            const NAME: &str = "rule";

            fn reach(&self) -> f64 {
                50.0
            }

            $($methods)+
        }
        let mut world = World::with_behaviour($scenario, 1, &Rule).unwrap();
        world.step($inputs);
        world
    }};
}

fn marks(world: &World) -> Vec<f64> {
    world.animals().filter_map(|animal| animal.mark("m")).collect()
}

#[test]
fn a_behaviour_that_does_nothing_changes_nothing() {
    let scenario = builtin("savanna", "");
    let mut plain = scene(&scenario, 1, &[]);
    let mut idle = scene_with!(scenario, &[], fn turn(&self, _: &mut Turn) {});
    run(&mut plain, 200);
    run(&mut idle, 200);
    assert_eq!(idle.digest(), plain.digest());
}

#[test]
fn it_reads_the_others_as_they_were_and_itself_as_it_is() {
    let pair = [
        facing("deer", 50.0, 50.0, LEFT),
        facing("deer", 80.0, 50.0, RIGHT),
        Input::mark(0, "m", 1.0),
    ];
    let world = scene_with!(
        bare("species.deer.marks.m=10"),
        &pair,
        fn turn(&self, me: &mut Turn) {
            let other = me.neighbours(50.0).next().unwrap();
            assert_eq!(other.animal().position, me.position() + other.offset());
            me.head(other.heading());
            me.set_mark("m", other.mark("m"));
            me.set_mark("m", me.mark("m") + 0.5);
        }
    );
    assert_eq!(marks(&world), [10.5, 1.5]);
    assert_eq!(Vec::from_iter(world.animals().map(|it| it.heading)), [RIGHT, LEFT]);
}

#[test]
fn it_reads_the_land() {
    let scenario = bare(
        "terrain.wood={symbol='w', growth=0.5}; map.rows=['w.']; grass={patch=50, energy=9, start=0.5, regrowth.hay=0};
         water={spacing=400, radius=9}; species.deer.marks={m=0, pond=0}",
    );
    let world = scene_with!(
        scenario,
        &[at("deer", 50.0, 50.0)],
        fn turn(&self, me: &mut Turn) {
            assert_eq!((me.terrain(), me.terrain_at(Point::new(300.0, 0.0))), (Some("wood"), None));
            assert_eq!((me.grass("oats"), me.daylight(), me.seconds()), (None, 1.0, me.dt()));
            me.set_mark("m", me.grass("hay").unwrap());
            me.set_mark("pond", (me.position() + me.way_to_water().unwrap()).x);
        }
    );
    assert_eq!(marks(&world), [0.25]);
    assert_eq!(
        world.animal(0).unwrap().mark("pond"),
        world.ponds().next().map(|pond| pond.centre.x)
    );
}

#[test]
fn it_overrules_the_built_in_plan_but_not_a_player() {
    let scenario = bare("species.deer.speed=30; species.deer.sprint=90; species.deer.sight=99");
    let cast = [
        facing("deer", 50.0, 50.0, RIGHT),
        at("deer", 50.0, 90.0),
        at("lion", 90.0, 50.0),
        Input::steer(1, LEFT * 45.0),
    ];
    let world = scene_with!(
        scenario,
        &cast,
        fn turn(&self, me: &mut Turn) {
            if me.id() == 0 {
                assert_eq!((me.activity(), me.heading()), (Activity::Fleeing, LEFT));
            }
            me.head(RIGHT);
            me.set_speed(22.5);
        }
    );
    let courses: Vec<_> = world.animals().take(2).map(|it| it.heading * it.speed).collect();
    assert_eq!(courses, [RIGHT * 22.5, LEFT * 45.0]);
}

#[test]
fn a_set_speed_lasts_until_the_next_turn() {
    let mut world = scene_with!(
        bare("species.deer.count=1; species.deer.speed=30"),
        &[],
        fn turn(&self, me: &mut Turn) {
            if me.seconds() < 0.02 {
                me.set_speed(0.0);
            }
        }
    );
    assert_eq!(world.animal(0).unwrap().speed, 0.0);
    world.step(&[]);
    assert_eq!(world.animal(0).unwrap().speed, 30.0);
}

#[test]
fn a_chance_per_second_holds_at_any_tick_and_turn() {
    for clock in ["world.ticks_per_second=5", "world.ticks_per_second=120", "world.turn_every=0.25"]
    {
        let scenario = bare(&format!("species.deer.count=10000; species.deer.size=1; {clock}"));
        let mut world = scene_with!(
            scenario,
            &[],
            fn turn(&self, me: &mut Turn) {
                if me.chance_per_second(0.7) {
                    me.die();
                    me.die();
                }
            }
        );
        while world.seconds() < 1.0 {
            world.step(&[]);
        }
        let expected = 10_000.0 * (1.0 - (-0.7_f64).exp());
        assert!(
            (world.counts()[DEER].died_of(Cause::Other) as f64 - expected).abs() < 200.0,
            "{clock}"
        );
    }
}

#[test]
fn it_bears_the_young_that_the_parent_can_pay_for_with_the_marks_that_it_gives() {
    let scenario = bare(
        "species.lion={count=1, size=9, speed=0, marks.m=1, energy={max=99, start=40, upkeep=0}, breeding={every=1e9, cost=30}}",
    );
    let world = scene_with!(
        scenario,
        &[],
        fn turn(&self, me: &mut Turn) {
            me.feed(30.0);
            me.give_birth_with(&[("m", me.mark("m") + 1.0)]);
            me.give_birth();
            me.give_birth();
        }
    );
    assert_eq!(marks(&world), [1.0, 2.0, 1.0]);
    assert_eq!(Vec::from_iter(world.animals().filter_map(|it| it.energy)), [10.0, 30.0, 30.0]);
    assert!(matches!(
        world.events(),
        [Event::Born { parent: 0, .. }, Event::Born { parent: 0, .. }]
    ));
}

#[test]
fn a_touch_is_felt_by_both_on_every_tick_even_between_turns() {
    let cast = [
        at("deer", 50.0, 50.0),
        at("deer", 55.0, 50.0),
        at("deer", 62.0, 50.0),
        at("deer", 99.0, 50.0),
    ];
    let scenario = bare("species.deer.marks.m=0; world.turn_every=1");
    let mut world = scene_with!(
        scenario,
        &cast,
        fn touch(&self, me: &mut Turn) {
            me.set_mark("m", me.mark("m") + me.touching().count() as f64);
        }
    );
    run(&mut world, 9);
    assert_eq!(marks(&world), [10.0, 20.0, 10.0, 0.0]);
}

#[test]
#[should_panic = "`sik` names no mark; the scenario has: sick"]
fn a_misspelt_mark_is_not_taken_for_zero() {
    scene_with!(
        bare("species.deer.marks.sick=0"),
        &[at("deer", 9.0, 9.0)],
        fn turn(&self, me: &mut Turn) {
            me.mark("sik");
        }
    );
}

#[test]
#[should_panic = "a radius of 51 is not from 0 to 50"]
fn a_look_beyond_its_reach_is_not_cut_short_in_silence() {
    scene_with!(
        bare(""),
        &[at("deer", 9.0, 9.0)],
        fn turn(&self, me: &mut Turn) {
            me.neighbours(51.0);
        }
    );
}

/// It sums floats, takes the first neighbour, draws, breeds and dies, so any change of order would show.
#[derive(Serialize, Deserialize)]
struct Restless {
    radius: f64,
}

impl Behaviour for Restless {
    const NAME: &str = "restless";

    fn reach(&self) -> f64 {
        self.radius
    }

    fn turn(&self, me: &mut Turn) {
        let pull: Point =
            me.neighbours(self.radius).map(|it| it.offset().unit() * (0.3 + it.mark("m"))).sum();
        let first = me.neighbours(self.radius).next().map_or(0.0, |it| it.distance());
        let noise = me.random();
        me.head((me.heading() + pull * 0.1).rotated(noise - 0.5));
        me.set_mark("m", (pull.x + first).fract());
        me.set_speed(99.0 * noise);
        if me.chance_per_second(0.1) {
            me.give_birth_with(&[("m", noise)]);
        }
    }

    fn touch(&self, me: &mut Turn) {
        if me.touching().next().is_some_and(|it| it.id() % 2 == 0) && me.chance_per_second(0.5) {
            me.die();
        }
    }
}

#[test]
fn its_parameters_are_keys_of_the_scenario() {
    let mut world =
        World::with_behaviour(bare("species.deer.marks.m=0"), 1, &Restless { radius: 9.0 })
            .unwrap();
    let set = |key: &str, value| Input::set(&format!("behaviour.{key}"), value);
    world.step(&[
        set("parameters.radius", "20"),
        set("parameters.raduis", "1"),
        set("parameters.radius", "far"),
        set("parameters.radius", "-1"),
        set("name", "other"),
    ]);
    assert_eq!(world.scenario().get("behaviour.parameters.radius").unwrap(), "20");
    let causes = [
        "names no parameter; the scenario has: radius",
        "do not fit",
        "must have a reach",
        "cannot change",
    ];
    assert_eq!(refusals(&world).len(), causes.len());
    for (refusal, cause) in refusals(&world).iter().zip(causes) {
        assert!(refusal.contains(cause), "{refusal}");
    }
    let missing = Some(Error::MissingBehaviour("restless".into()));
    assert_eq!(World::restore(world.snapshot()).err(), missing);
    assert_eq!(World::new(world.scenario().clone(), 1).err(), missing);
    assert!(World::new_with::<Restless>(bare(""), 1).is_err());
}

#[test]
#[cfg(feature = "threads")]
fn the_obvious_code_gives_one_digest_at_any_thread_count_and_across_a_save() {
    let mut scenario =
        builtin("savanna", "world.edges=wrap; species.deer.marks.m=0; world.turn_every=0.05");
    scenario.scale_to(12_000).unwrap();
    let digests = [1, 2, 3, 24].map(|threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let mut world =
                World::with_behaviour(scenario.clone(), 1, &Restless { radius: 90.0 }).unwrap();
            run(&mut world, threads as u64);
            let text = serde_json::to_string(&world.lazy_snapshot()).unwrap();
            world = World::restore_with::<Restless>(serde_json::from_str(&text).unwrap()).unwrap();
            run(&mut world, 40 - threads as u64);
            assert!(world.counts()[DEER].died_of(Cause::Other) > 10);
            world.digest()
        })
    });
    assert_eq!(digests, [digests[0]; 4]);
}
