//! The flow of a game of Tetris, from its countdown to its result.

use crate::driver::{FRAME, User};
use persistence::Recording;
use screens::{Event::*, Key};
use tetris_core::{Bot, Config, Game, Input};

/// A tap that waits for no countdown.
fn hits(user: &mut User, key: Key) -> &mut User {
    user.does(&[KeyDown(key), KeyUp(key)])
}

#[test]
fn a_game_counts_down_to_its_start_and_after_a_pause() {
    let mut user = User::opens("");
    hits(user.clicks("Tetris").clicks("Sprint"), Key::Enter);
    for _ in 0..2 {
        let tick = user.game::<Game>().tick();
        for count in ["3", "2", "1"] {
            assert!(user.waits(15).texts().contains(&count.to_owned()));
            hits(user.is_at("Tetris, ready"), Key::Space).waits(15);
        }
        let game: Game = user.is_at("Tetris").game();
        assert_eq!((game.tick(), game.stats().pieces), (tick, 0));
        hits(user.waits(5).taps(&[Key::Escape]), Key::Escape);
    }
    user.does(&[FocusLost]).is_at("Tetris, paused");
}

#[test]
fn a_direction_held_through_the_countdown_acts_at_the_start() {
    let mut user = User::opens("tetris --seed 1");
    let start = user.game::<Game>().active().unwrap().x;
    hits(&mut user, Key::R).does(&[KeyDown(Key::Left)]).waits(91);
    assert_eq!(user.game::<Game>().active().unwrap().x, start - 1);
}

#[test]
fn one_key_starts_again_with_a_new_seed_unless_one_was_chosen() {
    for (args, is_same) in [("tetris", false), ("tetris --seed 9", true)] {
        let mut user = User::opens(args);
        let first: Game = user.taps(&[Key::Space]).waits(5).game();
        let second: Game = user.taps(&[Key::R]).game();
        assert_eq!((second.tick(), second.seed() == first.seed()), (0, is_same));
        assert_eq!(user.stored::<Game>("replays/tetris")[1].digest(), first.digest());
        assert_eq!(user.counts(["saves/tetris"]), [0]);
    }
}

#[test]
fn starting_again_saves_a_long_game() {
    let mut user = User::with_files(&[("settings.toml", "rows = 40")], "tetris --seed 1");
    user.waits(151 * 60).taps(&[Key::R]).sees("is saved");
    assert_eq!(user.stored::<Game>("saves/tetris")[0].tick(), 151 * 60);
}

#[test]
fn continue_offers_no_game_that_was_finished_or_abandoned_but_its_save_stays() {
    for finishes in [true, false] {
        let mut user = User::opens("tetris --seed 1");
        user.waits(5).taps(&[Key::F5]).waits(5);
        if finishes {
            user.tops_out(Key::Space).clicks("Menu");
        } else {
            user.taps(&[Key::Escape]).clicks("Abandon");
        }
        assert!(!user.is_at("Tetris menu").can_see("Continue"));
        user.clicks("Load a game").clicks("Player 1").clicks("Resume").waits(5);
        user.taps(&[Key::Escape]).clicks("Save and leave").sees("Continue");
    }
}

#[test]
fn tapping_hard_drop_through_a_top_out_leaves_the_result_on_screen() {
    for (args, key) in [("tetris", Key::Space), ("tetris --players 2", Key::Enter)] {
        let mut user = User::opens(args);
        for _ in 0..60 {
            hits(&mut user, key).waits(12);
        }
        user.sees("Play again").waits(60).taps(&[Key::Space]).sees("Play again");
        user.taps(&[Key::Enter]).is_at("Tetris");
    }
}

#[test]
fn a_hard_drop_that_comes_just_after_a_piece_has_locked_by_itself_is_ignored() {
    let mut game = Game::new(Config::default(), 1).unwrap();
    while game.stats().pieces == 0 {
        game.step(&[]);
    }
    for (ticks_late, keys, pieces) in
        [(5, &[Key::Space][..], 1), (20, &[Key::Space], 2), (5, &[Key::Left, Key::Space], 2)]
    {
        let mut user = User::opens("tetris --seed 1");
        user.waits(game.tick() as u32 + ticks_late).taps(keys).waits(1);
        assert_eq!(user.game::<Game>().stats().pieces, pieces);
    }
}

#[test]
fn the_bots_move_shows_and_unranks_the_game_for_good() {
    let mut user = User::opens("tetris --seed 1");
    let helped = user.taps(&[Key::H]).sees("Practice, unranked").pixels();
    let well = |pixels: &[u32]| pixels[400 * 800..520 * 800].to_vec();
    assert!(well(&user.taps(&[Key::H]).pixels()) != well(&helped));

    user.waits(3).reopens("").clicks("Tetris").clicks("Continue").clicks("Resume");
    user.tops_out(Key::Space).sees("Practice is not ranked");
    user.taps(&[Key::R]).tops_out(Key::Space).sees("Number 1");
}

/// Writes the replay of a bot that places a piece on every tick, and returns the command for it.
fn bots_replay(user: &User) -> String {
    let mut recording = Recording::<Game>::new(Config::default(), 1).unwrap();
    for _ in 0..200 {
        recording.step(&[Input::Place(Bot::choose(recording.game()).unwrap())]);
    }
    std::fs::write(user.path("bot.replay"), recording.to_replay().unwrap()).unwrap();
    format!("replay {}", user.path("bot.replay").display())
}

#[test]
fn a_bots_replay_starts_slowly_enough_to_watch() {
    let mut user = User::opens("");
    user.reopens(&bots_replay(&user)).waits(64).sees("1/16×").sees("tick 4");
}

#[test]
fn no_effect_or_sound_outlives_a_seek() {
    let mut user = User::opens("");
    let replay = bots_replay(&user);
    let at_end = user.reopens(&format!("{replay} --at 200")).pixels();
    assert!(!user.can_see("+") && !user.app.sound().is_wanted());

    user.reopens(&replay).taps(&[Key::Space, Key::End]);
    while !user.can_see("tick 200") {
        user.app.advance(FRAME / 100);
    }
    assert!(user.pixels() == at_end);
}

#[test]
fn the_flash_of_a_clear_hides_no_row_that_has_fallen() {
    let mut user = User::opens("tetris --seed 1");
    let first = user.game::<Game>().active().unwrap();
    let row: String =
        (0..10).map(|x| if first.cells().contains(&(x, 19)) { '.' } else { 'X' }).collect();
    // The block in the first column falls to the floor, which is where the cleared row was.
    user.reopens(&format!("tetris --seed 1 --board Z........./{row}")).taps(&[Key::Space]);
    let reds = |user: &mut User| {
        let is_red = |pixel: &&u32| **pixel >> 16 > 0xc0 && **pixel >> 8 & 0xff < 0x80;
        user.pixels()[500 * 800..].iter().filter(is_red).count()
    };
    let flashing = reds(user.waits(1));
    let later = reds(user.waits(40));
    assert!(later > 200 && flashing * 10 > later * 7, "{flashing} of {later}");
}
