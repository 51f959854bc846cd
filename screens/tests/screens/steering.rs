//! Taking over an animal.

use crate::driver::User;
use eco_core::{Activity, Point, World};
use screens::{Event::*, Key};

/// A lion in the player's hands, on a field so large that it meets no wall and no deer.
fn steering() -> User {
    let sides = "--set world.width=9000 --set world.height=9000 --set species.lion.sprint=150";
    let mut user = User::opens(&format!("eco classic --seed 1 {sides}"));
    user.pixels();
    user.taps(&[Key::Tab, Key::T]).waits(2).sees("The arrows steer");
    user
}

/// Where each steered animal is. The world comes from the replay, which is verified.
fn steered(user: &User) -> Vec<Point> {
    let world: World = user.game();
    let steered = world.animals().filter(|animal| animal.activity == Activity::Steered);
    steered.map(|animal| animal.position).collect()
}

/// How far the lion goes in a second with these keys held.
fn walks(user: &mut User, keys: &[Key]) -> (f64, f64) {
    let before = steered(user)[0];
    user.does(&keys.iter().map(|&key| KeyDown(key)).collect::<Vec<_>>()).waits(60);
    user.does(&keys.iter().map(|&key| KeyUp(key)).collect::<Vec<_>>()).waits(10);
    let after = steered(user)[0];
    ((after.x - before.x).round(), (after.y - before.y).round())
}

#[test]
fn the_arrows_walk_shift_sprints_and_the_run_replays() {
    let mut user = steering();
    assert_eq!(walks(&mut user, &[]), (0.0, 0.0));
    assert_eq!(walks(&mut user, &[Key::Left]), (-90.0, 0.0));
    assert_eq!(walks(&mut user, &[Key::Right, Key::Down]), (64.0, 64.0));
    assert_eq!(walks(&mut user, &[Key::LeftShift, Key::Up]), (0.0, -150.0));
}

#[test]
fn an_animal_is_let_go_by_the_key_or_by_following_another() {
    for key in [Key::T, Key::F] {
        assert_eq!(steered(steering().taps(&[key]).waits(2)), []);
    }
}

#[test]
fn a_loaded_world_is_still_in_the_players_hands() {
    let mut user = steering();
    user.does(&[KeyDown(Key::Left)]).waits(5).reopens("");
    user.lists_worlds().taps(&[Key::Enter, Key::Space]).waits(3).sees("The arrows steer");
    assert_eq!(walks(&mut user, &[]), (0.0, 0.0));
}

#[test]
fn a_rewound_walk_repeats_itself_and_a_paused_one_waits() {
    let mut user = steering();
    walks(&mut user, &[Key::Left]);
    let first: World = user.game();
    user.taps(&[Key::Space]).does(&[KeyDown(Key::Up)]).waits(5).does(&[KeyUp(Key::Up)]);
    user.taps(&[Key::Home]).settles().taps(&[Key::Space]).waits(first.tick() as u32);
    assert_eq!(user.game::<World>().digest(), first.digest());
}
