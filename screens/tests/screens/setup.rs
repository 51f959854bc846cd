//! Setting up a world.

use crate::driver::User;
use eco_core::{Scenario, World};
use screens::Key;

fn at_classic() -> User {
    let mut user = User::opens("");
    user.taps(&[Key::Enter, Key::Right]).sees("Classic");
    user
}

#[test]
fn it_starts_what_was_typed() {
    let mut user = at_classic();
    user.clicks("Lion").types("many").sees("Lion must be a whole number").clicks("Start");
    user.clicks("many").types("5").clicks("Duration").types("30").clicks("Seed").types("77");
    user.taps(&[Key::Enter]).sees("0:00 of 0:30  ·  seed 77");
    assert_eq!(user.game::<World>().counts()[1].living, 5);
}

#[test]
fn each_refusal_is_in_the_words_of_the_form() {
    let faults = [
        ("Deer", "99999999999", "A world holds 20,000,000 animals at most."),
        ("Deer", "19,999,999", "A world holds 20,000,000 animals at most."),
        ("Lion", "-1", "Lion must be a whole number"),
        ("Lion", "1,5", "Lion must be a whole number"),
        ("World size", "big", "such as 800 x 600"),
        ("World size", "30 x 30", "Each side of the world must be at least 54"),
        ("World size", "0 x 1e99", "Each side of the world must"),
        ("Duration", "-1", "Duration in seconds must"),
        ("Duration", "NaN", "Duration in seconds must"),
        ("Seed", "99999999999999999999999", "Seed must be a whole number"),
    ];
    for (label, typed, message) in faults {
        let mut user = at_classic();
        user.clicks(label).types(typed).taps(&[Key::Enter]).sees(message);
        assert!(!user.is_at("Set up the savanna").can_see("`"), "{typed}");
    }
}

#[test]
fn a_fixed_size_that_is_too_small_says_so() {
    let mut user = at_classic();
    user.clicks("World size").types("800x600").clicks("Deer").types("100000");
    user.sees("The world is too small for so many animals.");
}

#[test]
fn the_world_grows_with_the_counts_as_it_does_on_the_command_line() {
    let mut user = at_classic();
    user.clicks("Deer").types("999").clicks("Lion").types("99").clicks("Seed").types("1");
    let world: World = user.sees("5,652 × 4,239").clicks("Start").game();
    let mut scaled = Scenario::builtin("classic").unwrap();
    scaled.scale_to(1098).unwrap();
    assert_eq!(world.scenario().world, scaled.world);
    assert_eq!([0, 1].map(|species| world.counts()[species].living), [999, 99]);
}

#[test]
fn new_settings_after_a_load_remember_the_counts_and_a_fixed_size() {
    let mut user = at_classic();
    user.clicks("Deer").types("123").clicks("World size").types("1,000×500").clicks("Start");
    let first: World = user.waits(5).game();
    assert_eq!((first.scenario().world.width, first.scenario().world.height), (1000.0, 500.0));

    user.reopens("").lists_worlds().clicks("Classic").taps(&[Key::Escape]).clicks("New settings");
    user.sees("Classic").sees("123").sees("1000 x 500").clicks("Start");
    assert_eq!(user.game::<World>().scenario(), first.scenario());
}

#[test]
fn stored_worlds_go_by_their_scenarios_name() {
    let mut user = at_classic();
    user.clicks("Start").waits(250).taps(&[Key::F2]).reopens("");
    user.lists_worlds().sees("Classic").sees("0:04").sees("animals");
    assert!(!user.taps(&[Key::F10]).clicks("Replays").sees("Classic").can_see("Savanna"));
}

#[test]
fn a_world_from_the_command_line_is_named_after_its_scenario() {
    for (args, name) in [("eco classic --animals 50", "Classic"), ("eco herd --animals 50", "Herd")]
    {
        User::opens(args).sees(name).waits(1).reopens("").lists_worlds().sees(name);
    }
}

#[test]
fn the_benchmark_is_not_offered() {
    let mut user = at_classic();
    for _ in Scenario::BUILTIN {
        assert!(!user.taps(&[Key::Right]).can_see("Herd"));
    }
}

#[test]
fn a_users_scenario_is_listed_and_its_new_species_is_drawn() {
    let gnus =
        "[world]\nwidth = 400\nheight = 400\n[species.gnu]\ncount = 30\nsize = 20\nspeed = 9";
    let mut user =
        User::with_files(&[("scenarios/bad.toml", "[wrold]"), ("scenarios/gnus.toml", gnus)], "");
    user.clicks("Savanna")
        .taps(&[Key::Left, Key::Left])
        .sees("wrold")
        .taps(&[Key::Right])
        .clicks("Start")
        .sees("Gnu");
    let antelope_coat = 0xd9a878;
    assert!(user.pixels().iter().filter(|&&pixel| pixel == antelope_coat).count() > 1000);
}

#[test]
fn a_seed_from_the_set_up_screen_ends_in_the_engines_digest() {
    let mut user = User::opens("");
    user.clicks("Savanna").clicks("Duration").types("1").clicks("Seed").types("42");
    let mut world = World::new(Scenario::default(), 42).unwrap();
    for _ in 0..60 {
        world.step(&[]);
    }
    user.taps(&[Key::NumPadEnter]).waits(61).sees(&format!("digest {:016x}", world.digest()));
}

#[test]
fn new_settings_start_from_the_command_lines_scenario() {
    let mut user = User::opens("eco classic --set species.lion.count=17");
    user.taps(&[Key::Escape]).clicks("End the run").clicks("New settings").clicks("Start");
    assert_eq!(user.game::<World>().counts()[1].living, 17);
}

#[test]
fn five_species_leave_room_for_the_seed() {
    let gnus = "\n[species.gnu]\ncount = 30\nsize = 10\nspeed = 9";
    let scenario = Scenario::BUILTIN[0].1.to_owned() + gnus;
    let mut user = User::with_files(&[("scenarios/five.toml", &scenario)], "");
    user.clicks("Savanna").taps(&[Key::Left]).sees("Gnu").sees("Seed");
}
