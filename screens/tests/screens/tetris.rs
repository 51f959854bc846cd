use crate::driver::User;
use persistence::{DirStore, Leaderboard};
use screens::{Event::*, Key};
use std::time::Duration;
use tetris_core::{Config, Game, Player, Versus};

fn column(game: &Game) -> i8 {
    game.active().unwrap().x
}

#[test]
fn a_tap_within_one_short_frame_acts_once_in_that_frame() {
    let mut user = User::opens("tetris --seed 1");
    let (before, start) = (user.pixels(), column(&user.game()));
    user.taps(&[Key::Left]).app.advance(Duration::from_millis(1));
    assert_ne!(user.pixels(), before);
    assert_eq!(column(&user.game()), start - 1);
    assert_eq!(column(&user.waits(30).game()), start - 1);
}

#[test]
fn the_systems_key_repeat_is_ignored() {
    let mut user = User::opens("tetris --seed 1");
    user.does(&[KeyDown(Key::Space); 5]).waits(5);
    assert_eq!(user.game::<Game>().stats().pieces, 1);
}

#[test]
fn game_speed_does_not_depend_on_the_frame_rate() {
    for frames_per_second in [8, 54, 60, 240] {
        let mut user = User::opens("tetris --seed 1");
        for _ in 0..3 * frames_per_second {
            user.taps(&[Key::Up]).app.advance(Duration::from_secs(1) / frames_per_second);
        }
        let tick = user.game::<Game>().tick();
        assert!(tick.abs_diff(180) <= 1, "{tick} ticks at {frames_per_second} frames a second");
    }
}

#[test]
fn a_pause_stops_the_clock_and_hides_the_board_and_queue() {
    let pictures = ["", "--board XXXX.XXXXX"].map(|board| {
        let mut user = User::opens(&format!("tetris --seed 1 {board}"));
        let hold = if board.is_empty() { Key::C } else { Key::Up };
        user.taps(&[hold]).waits(10).taps(&[Key::Escape]).sees("Paused").waits(600);
        assert!(!user.app.has_changed());
        assert_eq!(user.game::<Game>().tick(), 10);
        user.pixels()
    });
    assert!(pictures[0] == pictures[1], "a paused screen gives the game away");
}

#[test]
fn losing_the_focus_pauses_and_lets_go_of_the_keys() {
    let mut user = User::opens("tetris --seed 1");
    let start = column(&user.game());
    user.does(&[KeyDown(Key::Left)]).waits(2).does(&[FocusLost]).clicks("Resume").waits(30);
    assert_eq!(column(&user.game()), start - 1);
}

#[test]
fn a_clear_is_scored_and_called_out() {
    let mut user = User::opens("tetris --seed 1 --board XXX....XXX");
    let first = user.game::<Game>().active().unwrap();
    let row: String =
        (0..10).map(|x| if first.cells().contains(&(x, 19)) { '.' } else { 'X' }).collect();
    user.reopens(&format!("tetris --seed 1 --board {row}")).taps(&[Key::Space]).waits(2).sees("+");
    assert_eq!(user.game::<Game>().stats().lines, 1);
}

#[test]
fn another_game_equals_a_fresh_one_with_its_seed() {
    let mut user = User::opens("tetris --seed 1");
    let game: Game = user.tops_out(Key::Space).sees("Game over").clicks("Play again").game();
    assert_eq!(game.snapshot(), Game::new(Config::default(), game.seed()).unwrap().snapshot());
}

#[test]
fn closing_saves_and_a_new_game_replaces_no_save() {
    let mut user = User::opens("");
    user.clicks("Tetris").clicks("Endless").types("玩家一").taps(&[Key::Enter]);
    let first: Game = user.taps(&[Key::Space]).waits(9).sees("玩家一").game();
    user.reopens("").clicks("Tetris").sees("玩家一").clicks("Continue").sees("Paused");
    assert_eq!(user.game::<Game>().digest(), first.digest());

    user.clicks("Save and leave")
        .clicks("Endless")
        .clicks("Start")
        .waits(5)
        .taps(&[Key::Escape])
        .clicks("Save and leave");
    assert_eq!(user.files("saves/tetris").len(), 2);
    user.clicks("Load a game")
        .taps(&[Key::Delete])
        .clicks("Keep")
        .taps(&[Key::Delete])
        .clicks("Delete");
    assert_eq!(user.clicks("玩家一").game::<Game>().digest(), first.digest());
    assert_eq!(user.files("saves/tetris").len(), 1);
}

#[test]
fn a_failed_save_is_shown_and_the_game_goes_on() {
    let mut user = User::with_files(&[("saves", "a file in the way")], "tetris --seed 1");
    user.waits(3).taps(&[Key::F5]).sees("The game was not saved").waits(3);
    assert_eq!(user.game::<Game>().tick(), 6);
    user.taps(&[Key::Escape]).clicks("Save and leave").sees("Paused");
    assert!(user.app.close().is_err());
    user.clicks("Abandon").is_at("Tetris menu");
}

#[test]
fn an_empty_or_cut_off_save_is_reported_and_kept() {
    for length in [0, 40] {
        let mut user = User::opens("tetris --seed 1");
        let path = user.waits(3).reopens("").files("saves/tetris").remove(0);
        let damaged = &std::fs::read(&path).unwrap()[..length];
        std::fs::write(&path, damaged).unwrap();
        user.clicks("Tetris").sees(path.file_name().unwrap().to_str().unwrap());
        user.clicks("Endless").clicks("Start").sees("NEXT").reopens("");
        assert_eq!(std::fs::read(&path).unwrap(), damaged);
    }
}

#[test]
fn a_save_finished_twice_has_one_entry_the_better() {
    let mut user = User::opens("tetris --seed 1");
    let scores = [&[Key::Left; 4][..], &[]].map(|moves| {
        user.waits(3).reopens("").clicks("Tetris").clicks("Load a game").clicks("Player 1");
        user.clicks("Resume");
        user.taps(moves).tops_out(Key::Space).sees("umber 1").game::<Game>().stats().score
    });
    let entries = Leaderboard::new(&DirStore::new(user.path(""))).list().unwrap().entries;
    assert!(scores[0] > scores[1]);
    assert_eq!(entries.iter().map(|entry| entry.score).collect::<Vec<_>>(), scores[..1]);
}

#[test]
fn scores_rank_as_numbers_and_of_equals_the_new_one_is_highlighted() {
    let mut user = User::opens("tetris --seed 1 --name Old");
    Leaderboard::new(&DirStore::new(user.path(""))).import("a\n900\nb\n1000\nc\n80").unwrap();
    user.tops_out(Key::Space).reopens("tetris --seed 1 --name New").tops_out(Key::Space);
    let texts = user.sees("Number 4").clicks("Leaderboard").texts();
    let names = ["b", "a", "Old", "New", "c"];
    assert_eq!(
        texts.iter().filter(|text| names.contains(&text.as_str())).collect::<Vec<_>>(),
        names
    );
    user.taps(&[Key::Enter]).sees("tick 0").sees("New");
}

#[test]
fn two_players_both_act_in_one_frame_and_one_wins() {
    let mut user = User::opens("tetris --seed 1 --players 2 --name Ann");
    let columns =
        |user: &User| Player::ALL.map(|player| column(user.game::<Versus>().game(player)));
    let [start, _] = columns(&user);
    assert_eq!(columns(user.taps(&[Key::A, Key::Right]).waits(1)), [start - 1, start + 1]);
    user.tops_out(Key::Enter).sees("Ann wins");
}

#[test]
fn the_computer_plays_on_in_a_resumed_match() {
    let mut user =
        User::with_files(&[("settings.toml", "players = 2\nopponent = 'hard'")], "tetris --seed 1");
    let pieces = |user: &User| user.game::<Versus>().game(Player::Two).stats().pieces;
    let before = pieces(user.waits(120));
    user.reopens("")
        .clicks("Tetris")
        .sees("Player 1 vs Computer (hard)")
        .clicks("Continue")
        .clicks("Resume");
    assert!(before > 0 && pieces(user.waits(120)) > before);
}

#[test]
fn two_of_the_largest_boards_fit_side_by_side() {
    let settings = "players = 2\nrows = 40\ncols = 32\nbackground = 'plain'";
    let mut user = User::with_files(&[("settings.toml", settings)], "tetris --seed 1");
    for (width, height) in [(800, 600), (1920, 1080)] {
        user.does(&[Resize(width, height)]).app.draw();
        // Along the panels' captions: hold, well and next, twice over, with backdrop between.
        let y = user.finds("NEXT").1 as usize + 12;
        let row = user.pixels()[y * width..][..width].to_vec();
        let parts = row
            .chunk_by(|a, b| (*a == row[0]) == (*b == row[0]))
            .filter(|run| run[0] != row[0] && run.len() > 40);
        assert_eq!((parts.count(), row[width - 1]), (6, row[0]));
        assert!(user.finds("Player 2").1 < height as f32 - 20.0);
    }
}

#[test]
fn the_leaderboard_gives_the_time_to_the_hundredth() {
    let mut user = User::opens("tetris --seed 1");
    assert_eq!(user.waits(68).tops_out(Key::Space).game::<Game>().tick(), 69);
    user.clicks("Leaderboard").sees("0:01.15");
}

#[test]
fn any_characters_in_a_name_can_be_shown() {
    for odd in ["\\u0000", "\\u001c", "\\u0085", "\\u2029"] {
        let settings = format!("players = 2\nname = \"a{odd}א\"");
        let mut user = User::with_files(&[("settings.toml", &settings)], "tetris");
        user.tops_out(Key::Enter).sees("א wins");
        assert!(!user.app.title().contains(char::is_control));
    }
}
