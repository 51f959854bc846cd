//! Be a lion in the terminal. Type some of the letters w, a, s and d, and press Enter: each runs that way
//! for a quarter of a second. Any other letter waits, and Ctrl-D ends the game.

use std::error::Error;
use std::io::stdin;

use eco_core::{Animal, Event, Input, Point, Scenario, World};

/// The view, in characters.
const COLUMNS: usize = 61;
const ROWS: usize = 21;
/// The world units in one character, which is about twice as tall as it is wide.
const CHARACTER: Point = Point::new(10.0, 20.0);

fn main() -> Result<(), Box<dyn Error>> {
    let mut world = World::new(Scenario::default(), 1)?;
    let first_lion = world.animals().find(|animal| animal.species_name == "lion");
    let me = first_lion.ok_or("the savanna has no lion")?.id;

    while let Some(lion) = world.animal(me) {
        draw(&world, &lion);
        let top_speed = lion.top_speed;
        let mut keys = String::new();
        if stdin().read_line(&mut keys)? == 0 {
            break;
        }
        for key in keys.trim().chars() {
            // The lion keeps a velocity until it gets another, so one input serves many ticks.
            let mut inputs = vec![Input::steer(me, direction(key) * top_speed)];
            for _ in 0..15 {
                world.step(&std::mem::take(&mut inputs));
                tell_the_news(&world, me);
            }
        }
    }
    println!("The same keys always give the digest {:016x}.", world.digest());
    Ok(())
}

fn direction(key: char) -> Point {
    match key {
        'w' => Point::new(0.0, -1.0),
        'a' => Point::new(-1.0, 0.0),
        's' => Point::new(0.0, 1.0),
        'd' => Point::new(1.0, 0.0),
        _ => Point::ZERO,
    }
}

fn tell_the_news(world: &World, me: u64) {
    for event in world.events() {
        match *event {
            Event::Died { id, cause, .. } if id == me => println!("You have died: {cause}."),
            Event::Died { killer, .. } if killer == Some(me) => println!("You catch one!"),
            _ => {}
        }
    }
}

/// You are the @, and each other animal is the first letter of its species.
fn draw(world: &World, lion: &Animal) {
    let mut view = [['.'; COLUMNS]; ROWS];
    for other in world.neighbours(lion.position, 400.0) {
        let offset = other.position - lion.position;
        let column = (offset.x / CHARACTER.x + COLUMNS as f64 / 2.0).floor();
        let row = (offset.y / CHARACTER.y + ROWS as f64 / 2.0).floor();
        if (0.0..COLUMNS as f64).contains(&column) && (0.0..ROWS as f64).contains(&row) {
            view[row as usize][column as usize] = other.species_name.chars().next().unwrap_or('?');
        }
    }
    view[ROWS / 2][COLUMNS / 2] = '@';
    for row in view {
        println!("{}", String::from_iter(row));
    }
    let energy = lion.energy.unwrap_or_default();
    println!("{:.1} s, {energy:.0} energy, {} caught. Which way?", world.seconds(), lion.captures);
}
