//! Saving, seeking and taking over never change a game, and verifying catches one that changes.

use std::panic::{AssertUnwindSafe, catch_unwind};

use persistence::{Error, MemoryStore, Recording, Replay, Shelf, Simulation};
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
        let mut states = vec![recording.game().clone()];
        let mut now = 0;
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
fn keyframes_are_kept_from_the_first_seek_on() {
    let mut recording = played(10_000);
    for (tick, steps) in [(9999, 9999), (9000, 9000 % 256)] {
        STEPS.set(0);
        recording.seek(tick).unwrap();
        assert_eq!(STEPS.get(), steps);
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
fn only_a_persons_straight_play_from_a_seed_is_unassisted() {
    assert!(!played(100).is_unassisted());
    assert!(!played(100).played_by_person().is_unassisted());
    let mut recording = played(0).played_by_person();
    play(&mut recording, 100);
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
fn a_parcel_holds_the_future_of_a_rewound_game() {
    let store = MemoryStore::default();
    let replays = Shelf::<Toy>::replays(&store);
    let mut recording = played(500);
    recording.seek(100).unwrap();
    let parcel = recording.pack_replay().unwrap();
    recording.step(&[1]);

    let key = std::thread::scope(|scope| {
        scope.spawn(|| Shelf::replays(&store).put_parcel("A", &parcel).unwrap()).join().unwrap()
    });
    let mut kept = replays.load(&key).unwrap();
    kept.verify().unwrap();
    assert_eq!(kept.game(), played(500).game());
    assert_eq!(replays.list().unwrap().entries[0].header.summary, kept.game().summary());
    assert!(replays.put_parcel("A", &recording.pack_save()).is_err());
}

#[test]
fn inputs_that_compress_a_thousandfold_still_load() {
    let mut recording = played(0);
    recording.step(&vec![1; 1 << 20]);
    let replay = Replay::<Toy>::from_bytes(&recording.to_replay().unwrap()).unwrap();
    assert_eq!(replay.inputs().len(), 1 << 20);
}
