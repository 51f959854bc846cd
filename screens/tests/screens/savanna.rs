use crate::driver::User;
use eco_core::{Cause, Scenario, World};
use screens::{Event::*, Key};

/// The middle of the map in a window of 800 by 600.
const MIDDLE: (f32, f32) = (258.0, 300.0);

#[test]
fn pause_step_and_speed_set_how_many_ticks_pass() {
    let mut user = User::opens("eco classic --seed 1");
    user.waits(10).taps(&[Key::Space]).waits(10).sees("tick 10").waits(10);
    assert!(!user.app.has_changed());
    user.taps(&[Key::Period, Key::Period]).settles().sees("tick 12");
    user.taps(&[Key::LeftBracket, Key::Space]).waits(10).sees("1/2×").sees("tick 17");
}

#[test]
fn watching_changes_nothing() {
    let mut user = User::opens("eco --seed 3");
    user.waits(20).taps(&[Key::F, Key::Z, Key::Equal, Key::Tab]).sees("CAPTURES").waits(20);
    let mut world = World::new(Scenario::default(), 3).unwrap();
    for _ in 0..40 {
        world.step(&[]);
    }
    assert_eq!(user.game::<World>().digest(), world.digest());
}

#[test]
fn an_animal_added_by_mouse_can_be_followed_and_removed() {
    let mut user = User::opens("eco classic --seed 1 --set species.deer.count=0");
    user.taps(&[Key::Space]).sees("Deer").taps(&[Key::Key2]).clicks_at(MIDDLE).waits(1);
    user.taps(&[Key::Key1]).clicks_at(MIDDLE).sees("Deer 2").sees("AGE").sees("Wandering");
    user.taps(&[Key::Key3]).clicks_at(MIDDLE).waits(1).sees("removed");
    assert_eq!(user.game::<World>().counts()[0].died_of(Cause::Removed), 1);
}

#[test]
fn each_key_and_click_within_one_frame_adds_an_animal() {
    let mut user = User::opens("eco classic --seed 1");
    user.sees("Deer").taps(&[Key::Key2, Key::A]).clicks_at(MIDDLE).clicks_at(MIDDLE).waits(1);
    assert_eq!(user.game::<World>().counts()[0].added, 23);
}

#[test]
fn holding_the_add_key_for_a_minute_neither_ends_nor_breaks_the_run() {
    let mut user = User::opens("eco classic --seed 1 --set end.when_predators_gone=false");
    user.sees("Deer").does(&[KeyDown(Key::A)]).waits(3600);
    let world: World = user.game();
    assert_eq!((world.tick(), world.end()), (3600, None));
    assert!(world.counts()[0].added + world.counts()[0].turned_away > 1700);
    assert_eq!(world.animals().count() as u64, world.population());
}

#[test]
fn an_experiment_is_recorded_and_the_same_seed_again_is_without_it() {
    let mut user = User::opens("eco classic --seed 4");
    let start: World = user.game();
    user.taps(&[Key::Space, Key::E, Key::Tab])
        .clicks("Walking speed")
        .taps(&[Key::Right])
        .waits(1)
        .clicks("Wipe out")
        .waits(1);
    let world: World = user.game();
    assert!(world.scenario().species["lion"].speed > start.scenario().species["lion"].speed);
    user.taps(&[Key::Escape, Key::Space])
        .waits(2)
        .sees("All predators are dead")
        .clicks("Same seed again");
    assert_eq!(
        (user.game::<World>().digest(), user.game::<World>().scenario()),
        (start.digest(), start.scenario())
    );
}

#[test]
fn the_summary_leads_to_a_new_seed_or_new_settings() {
    let mut user = User::opens("eco classic --seed 4000000000 --set end.seconds=1");
    user.waits(70)
        .sees("Time is up")
        .sees("After 0:01  ·  seed 4000000000  ·  rules 2")
        .clicks("New seed");
    assert_ne!(user.game::<World>().seed(), 4_000_000_000);
    user.taps(&[Key::Escape])
        .clicks("End the run")
        .clicks("New settings")
        .sees("Set up the savanna");
}

#[test]
fn a_pause_that_comes_after_the_end_starts_no_new_run() {
    let mut user = User::opens("eco classic --seed 1 --set end.seconds=1");
    user.waits(70).sees("Time is up").taps(&[Key::Space]).waits(5).sees("tick 60");
    assert_eq!(user.app.title(), "Savanna, paused – sameseed");
}

#[test]
fn a_rewound_run_repeats_itself_until_it_is_changed() {
    let mut user = User::opens("eco classic --seed 1");
    let first: World = user.waits(30).taps(&[Key::A]).waits(30).game();
    user.taps(&[Key::Space, Key::Home]).settles().sees("In the past").taps(&[Key::Space]).waits(60);
    assert_eq!(user.game::<World>().digest(), first.digest());

    user.taps(&[Key::Space, Key::Home])
        .settles()
        .taps(&[Key::Tab, Key::A, Key::Space])
        .waits(60)
        .taps(&[Key::C])
        .sees("Data written");
    let second: World = user.game();
    assert_eq!(
        [&first, &second].map(|world| [0, 1].map(|species| world.counts()[species].added)),
        [[21, 2], [20, 3]]
    );
    let table = std::fs::read_to_string(&user.files("exports")[0]).unwrap();
    let mut starts = Vec::new();
    for line in table.lines() {
        let cells: Vec<_> = line.split(',').collect();
        starts.push(format!("{} {}", cells[0], cells[2]));
    }
    assert_eq!(starts, ["tick lion", "0 2", "15 3", "30 3", "45 3", "60 3"]);
}

#[test]
fn a_saved_world_goes_on_as_if_it_had_never_stopped() {
    let mut user = User::opens("eco --seed 2 --animals 300");
    let straight: World = user.waits(20).taps(&[Key::F5]).waits(20).game();
    at_saves(&mut user).clicks("0:00").taps(&[Key::Space]).waits(20);
    assert_eq!(user.game::<World>().digest(), straight.digest());
}

fn at_saves(user: &mut User) -> &mut User {
    user.reopens("").lists_worlds()
}

/// Exports the data, and takes the file away.
fn exported(user: &mut User) -> String {
    let path = user.taps(&[Key::C]).settles().files("exports").remove(0);
    let table = std::fs::read_to_string(&path).unwrap();
    std::fs::remove_file(path).unwrap();
    table
}

#[test]
fn a_loaded_world_has_the_data_of_its_whole_run() {
    let mut user = User::opens("eco --seed 2 --animals 300");
    let whole = exported(user.waits(100).taps(&[Key::A]).waits(200).taps(&[Key::Space]));
    let branch = |user: &mut User| {
        exported(
            user.taps(&[Key::Home])
                .settles()
                .taps(&[Key::W, Key::Space])
                .waits(40)
                .taps(&[Key::Space]),
        )
    };
    let branched = branch(user.taps(&[Key::F5]));
    assert_eq!((whole.lines().count(), branched.lines().count()), (22, 5));

    assert_eq!(exported(at_saves(&mut user).clicks("0:05").sees("Working out")), whole);
    assert_eq!(branch(at_saves(&mut user).clicks("0:05")), branched);
}

#[test]
fn a_save_before_an_experiment_outlasts_one_in_the_same_second() {
    let mut user = User::opens("eco --seed 1 --animals 300");
    user.taps(&[Key::Space, Key::F5, Key::W]).waits(1).taps(&[Key::F5]);
    assert_eq!(user.files("saves/eco").len(), 2);
}
