use eco_core::{Behaviour, Input, Map, Point, Scenario, Terrain, Turn, World};
use persistence::{Recording, Simulation, WorldWith};
use proptest::prelude::*;

use crate::damage::forgeries_never_panic;
use crate::toy::seeded;

/// The savanna with a river, and a mark on its deer.
fn scenario(animals: u64) -> Scenario {
    let mut scenario = Scenario::default();
    scenario.scale_to(animals).unwrap();
    scenario.terrain.insert("river".into(), Terrain::blocking('~', ["lion"]));
    scenario.map = Some(Map::new(["..~..", "..~.."]));
    scenario.species.get_mut("deer").unwrap().marks.insert("tired".into(), 0.0);
    scenario
}

fn savanna(animals: u64, seed: u64) -> Recording<World> {
    Recording::new(scenario(animals), seed).unwrap()
}

fn play<S: Simulation<Input = Input>>(recording: &mut Recording<S>, last_tick: u64) {
    for tick in recording.game().tick()..last_tick {
        let inputs = match tick % 100 {
            10 => vec![Input::add("lion", 2), Input::Remove { id: tick / 10 }],
            20 => vec![Input::set("species.deer.speed", 20 + tick / 100)],
            25 => vec![
                Input::steer(tick / 100, Point::new(30.1, -7.0)),
                Input::move_to(5, Point::new(20.0, 0.1)),
                Input::feed_all((0..50).map(|id| (id, 0.3))),
                Input::mark(6, "tired", 0.1),
            ],
            90 => vec![Input::release(tick / 200), Input::kill(tick / 10)],
            _ => vec![],
        };
        recording.step(&inputs);
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_world_saved_or_rewound_at_any_tick_goes_on_as_if_never_stopped(seed: u64, stop in 0..600u64) {
        let mut unbroken = savanna(200, seed);
        play(&mut unbroken, 600);
        let mut watched = Recording::<World>::from_bytes(&unbroken.to_replay()?)?;
        watched.verify()?;
        watched.seek(stop)?;
        let mut resumed = Recording::<World>::from_bytes(&watched.to_save()?)?;
        for recording in [&mut watched, &mut resumed] {
            play(recording, 600);
            prop_assert_eq!(recording.game().snapshot(), unbroken.game().snapshot());
        }
    }
}

#[test]
fn forged_worlds_never_panic() {
    let mut recording = savanna(30, 1);
    play(&mut recording, 30);
    forgeries_never_panic(&recording, 1500);
}

#[test]
fn a_diff_names_a_section_that_only_one_world_has() {
    let mut dry = Scenario::default();
    dry.day = None;
    let [mut a, mut b] =
        [Scenario::default(), dry].map(|it| Recording::<World>::new(it, 1).unwrap());
    let fields = persistence::diff(&mut a, &mut b).unwrap().unwrap().fields;
    assert_eq!(fields[0].path, "scenario.day");
    assert_eq!(fields[0].values[1], "nil");
}

#[derive(serde::Serialize, serde::Deserialize)]
struct Crowding {
    weight: f64,
}

impl Behaviour for Crowding {
    const NAME: &str = "crowding";

    fn reach(&self) -> f64 {
        90.0
    }

    fn turn(&self, me: &mut Turn) {
        let crowd: f64 =
            me.neighbours(90.0).map(|other| other.distance() + other.mark("tired")).sum();
        me.set_mark("tired", (crowd * self.weight).fract());
        me.set_speed(60.0 * me.mark("tired"));
    }
}

#[test]
fn a_world_with_a_behaviour_saves_and_replays_and_a_program_without_it_says_so() {
    type Crowded = Recording<WorldWith<Crowding>>;
    let mut scenario = scenario(200);
    scenario.set_behaviour(&Crowding { weight: 0.1 }).unwrap();
    let mut unbroken = Crowded::new(scenario, 1).unwrap();
    play(&mut unbroken, 150);
    unbroken.step(&[Input::set("behaviour.parameters.weight", 0.3)]);
    let save = unbroken.to_save().unwrap();
    play(&mut unbroken, 300);

    let mut resumed = Crowded::from_bytes(&save).unwrap();
    play(&mut resumed, 300);
    assert_eq!(resumed.game().snapshot(), unbroken.game().snapshot());
    let replay = resumed.to_replay().unwrap();
    Crowded::from_bytes(&replay).unwrap().verify().unwrap();

    for file in [save, replay] {
        let error = Recording::<World>::from_bytes(&file).err().unwrap().to_string();
        assert!(error.contains("the behaviour \"crowding\", which this program lacks"), "{error}");
    }
}
