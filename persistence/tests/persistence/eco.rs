use eco_core::{Input, Scenario, World};
use persistence::Recording;
use proptest::prelude::*;

use crate::damage::forgeries_never_panic;
use crate::toy::seeded;

fn savanna(animals: u64, seed: u64) -> Recording<World> {
    let mut scenario = Scenario::default();
    scenario.scale_to(animals).unwrap();
    Recording::new(scenario, seed).unwrap()
}

fn play(recording: &mut Recording<World>, last_tick: u64) {
    for tick in recording.game().tick()..last_tick {
        let inputs = match tick % 100 {
            10 => vec![Input::add("lion", 2), Input::Remove { id: tick / 10 }],
            20 => vec![Input::set("species.deer.speed", 20 + tick / 100)],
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
