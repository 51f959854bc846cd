//! The modes and rule sets of Tetris, and their records.

use crate::driver::User;
use screens::Key::*;
use tetris_core::{Bot, Config, Game, Goal, Player, Preset, Versus};

fn at_menu() -> User {
    let mut user = User::opens("");
    user.clicks("Tetris");
    user
}

/// Plays the game on screen to its end with the bot's keys, `ticks` for each piece.
fn finishes(user: &mut User, ticks: u32) -> Game {
    let mut game: Game = user.game();
    while let Some(placement) = Bot::choose(&game) {
        let mut inputs = Vec::new();
        for key in game.keys(placement).unwrap() {
            inputs.extend(key.tap());
            user.taps(&[[Left, Right, Down, Space, Up, Z, C, A][key as usize]]);
        }
        user.waits(ticks);
        for _ in 0..ticks {
            game.step(&std::mem::take(&mut inputs));
        }
    }
    user.waits(70);
    game
}

#[test]
fn each_solo_mode_starts_in_two_presses_and_headlines_its_figure() {
    let modes = [
        ("Marathon", Goal::Marathon, "0/150"),
        ("Sprint", Goal::Sprint, "0:00.50"),
        ("Ultra", Goal::Ultra, "2:00"),
        ("Dig", Goal::Dig, "0/18"),
        ("Endless", Goal::Endless, "SCORE"),
    ];
    for (name, goal, figure) in modes {
        let mut user = at_menu();
        user.clicks(name).taps(&[Enter]).waits(30).sees(figure).sees("PIECES/S").sees("ATTACK");
        assert_eq!(user.game::<Game>().config().goal, goal);
        // The menu opens on the mode that was played last.
        user.reopens("").clicks("Tetris").taps(&[Enter, Enter]);
        assert_eq!(user.game::<Game>().config().goal, goal);
    }
}

#[test]
fn a_sprint_has_a_personal_best_for_its_player_and_rule_set() {
    let mut user = at_menu();
    user.clicks("Sprint").types("Ann").clicks("Seed").types("1").taps(&[Enter]);
    let ticks = finishes(&mut user, 2).tick();
    let time = format!("0:{:02}.{:02}", ticks / 60, ticks % 60 * 100 / 60);
    user.sees("Goal reached").sees(&time).sees("A personal best!").taps(&[R]).sees(&time);
    finishes(&mut user, 3);
    user.sees(&format!("Number 2 on the leaderboard  ·  Your best is {time}"));

    user.clicks("Menu").sees(&format!("Best {time}"));
    assert!(!user.clicks("Guideline").sees("League").can_see("Best"));
    assert!(!user.reopens("tetris --name Bob").can_see(&time));
}

#[test]
fn a_dig_is_ranked_by_its_time() {
    let mut user = at_menu();
    user.clicks("Dig").clicks("Seed").types("3").taps(&[Enter]);
    finishes(&mut user, 1);
    user.sees("18/18").sees("A personal best!").clicks("Leaderboard").sees("Dig, guideline");
}

#[test]
fn a_rule_set_is_chosen_on_the_menu_and_classic_keeps_its_own_handling() {
    let mut user = User::with_files(&[("settings.toml", "das = 5")], "");
    user.clicks("Tetris").clicks("Guideline").clicks("Endless").taps(&[Enter]).sees("League");
    let config = user.game::<Game>().config().clone();
    assert_eq!((config.preset(), config.das), (Some(Preset::League), 5));

    user.reopens("").clicks("Tetris").clicks("League").clicks("Endless").taps(&[Enter]);
    assert_eq!(*user.game::<Game>().config(), Config::default().with_preset(Preset::Classic));
    assert!(!user.sees("NEXT").can_see("HOLD"));
}

#[test]
fn a_players_own_rules_are_offered_and_a_mistake_in_them_is_named() {
    let own = Config::default().rules_toml().replace("hold = true", "hold = false");
    let files = [("rules/bad.toml", "hodl = 1"), ("rules/no hold.toml", own.as_str())];
    let mut user = User::with_files(&files, "");
    user.clicks("Tetris").clicks("Rule set").taps(&[Left, Left]).sees("cannot be played");
    user.clicks("Sprint").taps(&[Enter]).sees("hodl").taps(&[Escape]);
    user.clicks("Bad").sees("No hold").clicks("Endless").taps(&[Enter]).sees("Own rules");
    assert!(!user.game::<Game>().config().rules.hold);
    user.tops_out(Space).sees("Not on the leaderboard");
}

#[test]
fn a_match_keeps_its_tally_through_rounds_and_saves() {
    let mut user = at_menu();
    user.clicks("Two players").types("Ann").taps(&[Tab]).types("Bob").taps(&[Enter]);
    user.tops_out(Enter).sees("Ann   1 – 0   Bob").clicks("Play again");
    user.tops_out(Enter).sees("Ann   2 – 0   Bob").taps(&[R]).waits(3).reopens("");
    user.clicks("Tetris").sees("Won 2 of 2").clicks("Continue").clicks("Resume").sees("Ann  ·  2");
    user.tops_out(Space).sees("Ann   2 – 1   Bob");
}

#[test]
fn the_hard_computer_holds_and_attacks() {
    for seed in 1..=3 {
        let settings = "players = 2\nopponent = 'hard'";
        let mut user =
            User::with_files(&[("settings.toml", settings)], &format!("tetris --seed {seed}"));
        let versus: Versus = user.waits(43 * 60).game();
        let computer = versus.game(Player::Two);
        assert!(computer.hold().is_some() && computer.end().is_none());
        assert!(computer.stats().attack >= 20, "{:?} by tick {}", computer.stats(), versus.tick());
    }
}
