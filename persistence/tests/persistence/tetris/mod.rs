mod leaderboard;
mod text_files;

use persistence::{Recording, diff};
use proptest::prelude::*;
use tetris_core::{Config, Game, Input, Key, Opponent, Player, Versus, VersusInput};

use crate::damage::forgeries_never_panic;
use crate::toy::seeded;

/// Taps keys, as a person would, for `ticks` more ticks or to the end.
fn play(recording: &mut Recording<Game>, ticks_per_key: u32, ticks: u64) {
    for _ in 0..ticks {
        recording.step(&Opponent::new(ticks_per_key).inputs(recording.game()));
    }
}

fn play_match(recording: &mut Recording<Versus>, ticks: u64) {
    for _ in 0..ticks {
        let inputs = Player::ALL.into_iter().zip([1, 3]).flat_map(|(player, pace)| {
            let inputs = Opponent::new(pace).inputs(recording.game().game(player));
            inputs.into_iter().map(move |input| VersusInput { player, input })
        });
        recording.step(&inputs.collect::<Vec<_>>());
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn a_match_saved_at_any_tick_goes_on_as_if_never_stopped(seed: u64, stop in 0..400u64) {
        let mut unbroken = Recording::<Versus>::new(Config::default(), seed)?;
        play_match(&mut unbroken, stop);
        let mut resumed = Recording::<Versus>::from_bytes(&unbroken.to_save()?)?;
        play_match(&mut unbroken, 200);
        play_match(&mut resumed, 200);
        prop_assert_eq!(resumed.game().snapshot(), unbroken.game().snapshot());
        prop_assert_eq!(resumed.to_replay()?, unbroken.to_replay()?);
    }
}

#[test]
fn ten_minutes_of_play_fit_in_20_kb_and_seek_exactly() {
    let mut recording = Recording::<Game>::new(Config::default(), 1).unwrap();
    let mut digests = vec![recording.game().digest()];
    for _ in 0..36_000 {
        play(&mut recording, 6, 1);
        digests.push(recording.game().digest());
    }
    let replay = recording.to_replay().unwrap();
    assert!(replay.len() < 20_000, "{} bytes", replay.len());

    let mut watched = Recording::<Game>::from_bytes(&replay).unwrap();
    for tick in [9000, 17, 36_000, 0, 20_001, 20_000] {
        watched.seek(tick).unwrap();
        assert_eq!(watched.game().digest(), digests[tick as usize]);
    }
}

#[test]
fn a_diff_names_the_cell() {
    let [mut a, mut b] = [&[][..], &[Input::Press(Key::Left)]].map(|first| {
        let mut config = Config::default();
        config.queue = vec![tetris_core::Piece::O];
        let mut recording = Recording::<Game>::new(config, 1).unwrap();
        recording.step(&[first, &Key::HardDrop.tap()].concat());
        recording
    });
    let cell = &diff(&mut a, &mut b).unwrap().unwrap().fields[0];
    assert_eq!(cell.item.as_deref(), Some("cell (3, 0)"));
    assert_eq!(cell.values, ["\".\"", "\"O\""]);
}

#[test]
fn forged_games_and_matches_never_panic() {
    let mut config = Config::default();
    config.rows = 4;
    config.cols = 6;
    let mut game = Recording::<Game>::new(config.clone(), 1).unwrap();
    play(&mut game, 9, 130);
    forgeries_never_panic(&game, 4000);
    let mut versus = Recording::<Versus>::new(config, 1).unwrap();
    play_match(&mut versus, 20);
    forgeries_never_panic(&versus, 2000);
}
