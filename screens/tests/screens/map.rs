//! What the savanna's map and charts show.

use crate::driver::User;
use eco_core::{Cause, Weather, World};
use screens::{Event::*, Key};

/// In a window of 800 by 600, the map is this wide, and has its minimap here.
const MAP_WIDTH: usize = 516;
const MINIMAP: (f32, f32) = (438.0, 100.0);
const DEER_DOT: u32 = 0x62c9ff;

/// The pixels of the middle of the map.
fn map(user: &mut User) -> Vec<u32> {
    let pixels = user.pixels();
    pixels.chunks(800).skip(200).take(200).flat_map(|row| &row[..MAP_WIDTH]).copied().collect()
}

/// Their mean red, green and blue.
fn map_color(user: &mut User) -> [u32; 3] {
    let map = map(user);
    [16, 8, 0]
        .map(|shift| map.iter().map(|pixel| pixel >> shift & 0xff).sum::<u32>() / map.len() as u32)
}

#[test]
fn the_first_view_is_the_whole_world_and_a_crowd_is_dots() {
    let mut user = User::opens("eco --seed 1");
    let first = map(&mut user);
    assert!(first.iter().filter(|&&pixel| pixel == DEER_DOT).count() > 500);
    assert!(!map(user.taps(&[Key::Equal; 9])).contains(&DEER_DOT));
    assert!(map(user.taps(&[Key::Z])) == first);
}

#[test]
fn a_crowd_too_dense_for_dots_shows_where_the_chosen_species_is() {
    let mut user = User::opens("eco --seed 1 --animals 60000");
    let [red, _, blue] = map_color(user.sees("Deer: brighter is denser"));
    assert!(blue > red);
    let [red, _, blue] = map_color(user.taps(&[Key::Tab]).sees("Lion: brighter"));
    assert!(blue < red);
    assert!(!user.taps(&[Key::Equal; 4]).can_see("brighter"));
}

#[test]
fn dragging_pans_and_so_does_a_click_on_the_minimap() {
    let mut user = User::opens("eco --seed 1");
    user.pixels();
    let before = map(user.taps(&[Key::Equal; 9]));
    let after =
        map(user.does(&[MouseMove(200.0, 300.0), MouseDown, MouseMove(240.0, 300.0), MouseUp]));
    let alike = after[40..][..400].iter().zip(&before).filter(|(a, b)| a == b).count();
    assert!(alike > 300, "only {alike} pixels moved with the pointer");

    // With the tool for adding in hand, too.
    let jumped = map(user.taps(&[Key::Space, Key::Key2]).clicks_at((MINIMAP.0 - 40.0, MINIMAP.1)));
    assert!(jumped != after);
    assert_eq!(user.waits(2).game::<World>().tick(), 0);
}

#[test]
fn rain_and_drought_can_be_seen() {
    let mut user = User::opens("eco --seed 1 --animals 100 --set day=off --set grass.start=0.8");
    let [clear_red, ..] = map_color(&mut user);
    let [rain_red, ..] = map_color(user.taps(&[Key::W]).waits(90).sees("Rain"));
    let [drought_red, ..] = map_color(user.taps(&[Key::W]).waits(90).sees("Drought"));
    assert!(rain_red + 10 < clear_red && clear_red + 15 < drought_red);
    assert_eq!(user.game::<World>().weather(), Weather::Drought);
}

#[test]
fn evening_is_never_grey_and_night_is_blue() {
    let mut user = User::opens("eco --seed 1 --animals 100 --set day.seconds=4");
    for _ in 0..40 {
        let color = map_color(user.waits(3));
        assert!(color.iter().max().unwrap() - color.iter().min().unwrap() > 30, "{color:?}");
    }
    let [red, green, blue] = map_color(user.sees("night"));
    assert!(red < green && green < blue && blue > 2 * red);
}

#[test]
fn a_fast_run_does_not_flicker_between_day_and_night() {
    let mut user = User::opens("eco --seed 1 --animals 100 --set day.seconds=4");
    let [red, _, blue] = map_color(user.taps(&[Key::RightBracket; 3]).waits(15).sees("night"));
    assert!(red > blue);
    let [red, _, blue] = map_color(user.taps(&[Key::Space]).waits(1));
    assert!(red < blue);
}

#[test]
fn a_world_without_weather_has_no_control_for_it() {
    let mut user = User::opens("eco classic --seed 1");
    user.taps(&[Key::Space, Key::W, Key::E]).waits(2).sees("tick 0");
    assert!(!user.can_see("eather"));
}

#[test]
fn an_experiment_hides_none_of_the_world_which_runs_on() {
    let mut user = User::opens("eco --seed 1 --animals 300");
    assert!(map(&mut user) == map(user.taps(&[Key::E]).sees("Walking speed")));
    user.waits(5).sees("tick 5");
}

#[test]
fn charts_give_values_and_causes_of_death() {
    let mut user = User::opens("eco --seed 1 --animals 300");
    let world: World = user.waits(1260).taps(&[Key::Space]).game();
    let deer = &world.counts()[0];
    let share = 100.0 * deer.died_of(Cause::Eaten) as f32 / deer.died() as f32;
    user.sees("DEER: CAUSES OF DEATH").sees("Eaten").sees(&format!("{share:.0}%"));
    user.taps(&[Key::G]).sees("DEER: ALIVE").taps(&[Key::G]).sees("MEAN SPEED");

    // The chart's left edge is the start, at which there were 138 deer.
    let y = user.finds("POPULATION").1 + 40.0;
    assert!(!user.can_see("138"));
    user.does(&[MouseMove(560.2, y)]).sees("at 0:00").sees("138");
}

#[test]
fn a_card_tells_of_a_death_only_after_it() {
    let mut user = User::opens("eco classic --seed 1");
    user.waits(60).taps(&[Key::Space, Key::Key2]).clicks_at((258.0, 300.0)).waits(1);
    user.taps(&[Key::Key1]).clicks_at((258.0, 300.0)).taps(&[Key::X]).waits(1);
    user.sees("was removed at 0:01").taps(&[Key::Home]).settles().sees("is not born yet");
}

#[test]
fn terrains_are_drawn_by_their_names_or_by_what_they_do() {
    let scenario = "world = { width = 500, height = 500 }
        species.gnu = { count = 1, size = 4, speed = 9 }
        map.rows = ['wr#']
        terrain.deep_lake.symbol = 'w'
        terrain.ring_road.symbol = 'r'
        terrain.value_41 = { symbol = '#', blocks = ['gnu'] }";
    let mut user = User::with_files(&[("scenarios/map.toml", scenario)], "");
    let map = map(user.clicks("Savanna").taps(&[Key::Left, Key::Enter]));
    for (third, color) in [0x4aa8d4, 0x4c4e57, 0x96918a].into_iter().enumerate() {
        let own = map.chunks(MAP_WIDTH).flat_map(|row| &row[third * 172..][..172]);
        assert!(own.filter(|&&pixel| pixel == color).count() > 172 * 200 / 2, "{color:x}");
    }
}

#[test]
fn a_scenarios_own_unit_of_time_is_used_everywhere() {
    let mut user = User::opens("eco elk --seed 1");
    user.waits(30).sees("Elk").sees(" days of ").taps(&[Key::F]).sees("km");
    assert!(!user.can_see("0:0"));
    user.taps(&[Key::Escape]).clicks("New settings").sees("Duration in days");
    user.clicks("Load a saved").sees(" days");
}
