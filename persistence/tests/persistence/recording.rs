//! Saving, seeking and taking over never change a game, and verifying catches one that changes.

use std::panic::{AssertUnwindSafe, catch_unwind};

use persistence::{Error, Recording, Replay, Simulation};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::toy::{FATAL, FAULT_AT, LAST_TICK, STEPS, Toy, open, play, played, seeded};

proptest! {
    #![proptest_config(seeded(64))]

    /// The model keeps every state.
    #[test]
    fn any_mix_of_play_seeks_and_reloads_equals_playing_straight_through(
        actions in vec((0..4, 0..2000usize, vec(any::<u8>(), 0..3)), 1..20),
        budget in 0..1000usize,
    ) {
        let mut recording = played(0).with_keyframe_budget(budget);
        let (mut states, mut now) = (vec![recording.game().clone()], 0);
        for (action, amount, inputs) in actions {
            match action {
                0 => for _ in 0..=amount {
                    states.truncate(now + 1);
                    states.push(states[now].clone());
                    now += 1;
                    states[now].step(&inputs);
                    recording.step(&inputs);
                },
                1 => {
                    recording = open(&recording.to_save()?)?;
                    states.truncate(now + 1);
                }
                _ => {
                    recording.seek(amount as u64)?;
                    now = amount.min(states.len() - 1);
                }
            }
            prop_assert_eq!(recording.game(), &states[now]);
            prop_assert_eq!(recording.last_tick(), states.len() as u64 - 1);
        }
        let mut watched = open(&recording.to_replay()?)?;
        watched.verify()?;
        prop_assert_eq!(watched.game(), &states[now]);
    }
}

#[test]
fn a_resumed_game_writes_the_same_replay_as_an_unbroken_one() {
    let mut resumed = open(&played(333).to_save().unwrap()).unwrap();
    play(&mut resumed, 1000);
    assert_eq!(resumed.to_replay().unwrap(), played(1000).to_replay().unwrap());
}

#[test]
fn a_nondeterministic_game_is_caught_between_two_digests() {
    for (every, fault, expected) in
        [(120, 130, (120, 240)), (1, 130, (129, 130)), (120, 250, (240, 250))]
    {
        FAULT_AT.set(None);
        let mut recording = played(0).with_digest_every(every);
        play(&mut recording, 250);
        FAULT_AT.set(Some(fault));
        let error = open(&recording.to_replay().unwrap()).unwrap().verify().unwrap_err();
        let Error::Diverged { last_match, first_mismatch } = error else { panic!("{error}") };
        assert_eq!((last_match.unwrap(), first_mismatch), expected);
    }
}

#[test]
fn keyframes_shorten_seeks_as_far_as_the_budget_allows() {
    for (budget, steps) in [(1 << 20, 9999 % 256), (500, 9999 % 2048), (0, 9999)] {
        let mut recording = played(0).with_keyframe_budget(budget);
        play(&mut recording, 10_000);
        STEPS.set(0);
        recording.seek(9999).unwrap();
        assert_eq!(STEPS.get(), steps, "with {budget} bytes");
    }
}

#[test]
fn steps_after_the_end_are_not_recorded() {
    let mut recording = played(LAST_TICK);
    let replay = recording.to_replay().unwrap();
    recording.step(&[1]);
    assert_eq!(recording.to_replay().unwrap(), replay);
}

#[test]
fn the_replay_of_a_panic_panics_again() {
    let mut recording = played(10);
    catch_unwind(AssertUnwindSafe(|| recording.step(FATAL))).unwrap_err();
    let mut watched = open(&recording.to_replay().unwrap()).unwrap();
    watched.seek(10).unwrap();
    catch_unwind(AssertUnwindSafe(|| watched.advance())).unwrap_err();
}

#[test]
fn only_straight_play_from_a_seed_is_unassisted() {
    let mut recording = played(100);
    let resumed = open(&recording.to_save().unwrap()).unwrap();
    assert!(resumed.is_unassisted());
    assert_eq!(resumed.id(), recording.id());
    assert_ne!(played(100).id(), recording.id());

    assert!(!open(&recording.to_replay().unwrap()).unwrap().is_unassisted());
    assert!(!Recording::from_game(recording.game().clone()).is_unassisted());
    recording.seek(50).unwrap();
    assert!(!open(&recording.to_save().unwrap()).unwrap().is_unassisted());
    recording.step(&[]);
    assert!(!recording.is_unassisted());
}

#[test]
fn under_newer_rules_a_save_continues_and_a_replay_only_opens() {
    let (save, replay) = (played(10).to_save().unwrap(), played(10).to_replay().unwrap());
    let resumed = Recording::<Toy<3>>::from_bytes(&save).unwrap();
    assert_eq!((resumed.first_tick(), resumed.game().tick), (10, 10));

    let opened = Replay::<Toy<3>>::from_bytes(&replay).unwrap();
    assert_eq!((opened.header().rules_version, opened.header().summary), (2, 8));
    assert_eq!(opened.inputs().collect::<Vec<_>>(), [(0, &0), (3, &3), (6, &6), (9, &9)]);
    let played = Recording::from_replay(opened);
    assert!(matches!(played, Err(Error::OtherRules { found: 2, known: 3 })));

    let too_new = Recording::<Toy<1>>::from_bytes(&save);
    assert!(matches!(too_new, Err(Error::TooNew { what: "rules", found: 2, known: 1 })));
}

#[test]
fn inputs_that_compress_a_thousandfold_still_load() {
    let mut recording = played(0);
    recording.step(&vec![1; 1 << 20]);
    let replay = Replay::<Toy>::from_bytes(&recording.to_replay().unwrap()).unwrap();
    assert_eq!(replay.inputs().len(), 1 << 20);
}
