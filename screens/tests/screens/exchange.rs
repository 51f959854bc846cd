//! `record.txt` and `player.txt`, in and out.

use crate::driver::User;
use crate::host::CLIPBOARD;
use screens::Key::*;
use tetris_core::Game;

fn at_exchange() -> User {
    let mut user = User::opens("");
    user.clicks("Tetris").clicks("Import, export");
    user
}

#[test]
fn scores_come_from_a_file_in_its_encoding_and_go_out_again() {
    let mut user = at_exchange();
    let path = user.path("my record.txt");
    std::fs::write(&path, b"\xcd\xe6\xbc\xd2\r\n900\r\nAnn\r\n1000").unwrap();
    user.types(&format!("\"{}\"", path.display())).clicks("Import scores").sees("not valid");
    user.clicks("Unicode").clicks("Import scores").sees("leaderboard: 2");
    user.clicks("Import scores").sees("leaderboard: 0").clicks("Export the").sees("record.txt");
    let exported = std::fs::read_to_string(user.path("exports/record.txt")).unwrap();
    assert_eq!(exported, "Ann\n1000\n玩家\n900\n");
    user.taps(&[Escape]).clicks("Leaderboard").sees("玩家");
}

#[test]
fn a_mistake_names_its_line_and_an_export_replaces_no_other() {
    let mut user = at_exchange();
    user.clicks("Export the").sees("is empty");
    CLIPBOARD.set("Ann\n10\nBob\nlots".into());
    user.clicks("Import scores").sees("Nothing was imported: line 4");
    for text in ["Ann\n10", "Bob\n20"] {
        CLIPBOARD.set(text.into());
        user.clicks("Import scores").clicks("Export the").clicks("Export the");
    }
    assert_eq!(user.counts(["exports"]), [2]);
}

#[test]
fn a_game_goes_out_and_comes_back_with_its_keys() {
    let mut user = User::opens("");
    user.clicks("Tetris").clicks("Settings").clicks("Keys").clicks("Play alone on WASD");
    let first: Game = user.reopens("tetris --name A/nn").taps(&[Space; 3]).waits(1).game();
    user.taps(&[F10]).clicks("Tetris").clicks("Import, export").clicks("Export a saved");
    user.clicks("A/nn").is_at("Import and export");
    CLIPBOARD.set(std::fs::read_to_string(user.path("exports/Ann.txt")).unwrap());

    let mut other = at_exchange();
    other.clicks("Import a game").sees("A/nn's game").taps(&[Escape]).clicks("Continue");
    let game: Game = other.taps(&[Escape, E]).waits(1).game();
    assert_eq!((game.board(), game.stats().score), (first.board(), first.stats().score));
    assert!(game.hold().is_some());
}
