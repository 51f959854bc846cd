//! A core in a window with nothing else, to start a frontend of your own from.
//! Run it with `cargo run --release --example bare_window`. Hold Space to add deer.

use eco_core::{Input, Scenario, World};
use minifb::{Key, Window, WindowOptions};

const WIDTH: usize = 960;
const DOT: usize = 3;
const GRASS: u32 = 0x1f3320;
/// One for each species, in the order of their names.
const COLORS: [u32; 4] = [0x62c9ff, 0xffc93c, 0xff5f45, 0xf7f5f0];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = World::new(Scenario::default(), 7)?;
    let field = &world.scenario().world;
    let scale = (WIDTH - DOT) as f64 / field.width;
    let height = (field.height * scale).ceil() as usize + DOT;

    let mut window = Window::new("A savanna", WIDTH, height, WindowOptions::default())?;
    window.set_target_fps(field.ticks_per_second as usize);
    let mut pixels = vec![0; WIDTH * height];

    while window.is_open() && !window.is_key_down(Key::Escape) {
        let mut inputs = Vec::new();
        if window.is_key_down(Key::Space) {
            inputs.push(Input::add("deer", 5));
        }
        world.step(&inputs);

        pixels.fill(GRASS);
        for (species, place) in world.positions() {
            let (x, y) = ((place.x * scale) as usize, (place.y * scale) as usize);
            for row in y..y + DOT {
                pixels[row * WIDTH + x..][..DOT].fill(COLORS[species]);
            }
        }
        window.update_with_buffer(&pixels, WIDTH, height)?;
    }
    Ok(())
}
