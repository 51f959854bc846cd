//! Whole games of random keys, one tap a tick, starting anew whenever one is lost. Both engines get
//! the same keys, SRS, a 7-bag and no pauses, and return the pieces that they locked.

use std::time::Duration;

use falling_tetromino_engine::{self as peer, Button};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tetris_core::{Config, Game, Key, TICKS_PER_SECOND};

pub fn keys(count: usize) -> Vec<Key> {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    (0..count).map(|_| Key::ALL[rng.next_u32() as usize % Key::ALL.len()]).collect()
}

pub fn ours(config: &Config, keys: &[Key]) -> u64 {
    let new_game = |seed| Game::new(config.clone(), seed).unwrap();
    let mut game = new_game(0);
    let mut pieces = 0;
    for key in keys {
        game.step(&key.tap());
        if game.end().is_some() {
            pieces += game.stats().pieces;
            game = new_game(pieces);
        }
    }
    pieces + game.stats().pieces
}

pub fn peer(keys: &[Key]) -> u64 {
    let mut builder = peer::Game::builder();
    builder
        .rotation_system(peer::MiscPceRots::Super)
        .tetromino_generator(peer::MiscTetGens::bag())
        .spawn_delay(Duration::ZERO)
        .line_clear_duration(Duration::ZERO)
        .send_notifications(false); // Its fastest setting. Ours always reports events.
    let locked = |game: &peer::Game| u64::from(game.state().pieces_locked.iter().sum::<u32>());
    let mut game = builder.seed(0).build();
    let mut pieces = 0;
    for &key in keys {
        let now = game.state().time + Duration::from_secs(1) / TICKS_PER_SECOND;
        // The only error is that the game has ended.
        _ = game.update(now, Some(peer::Input::Activate(button(key))));
        _ = game.update(now, Some(peer::Input::Deactivate(button(key))));
        if game.has_ended() {
            pieces += locked(&game);
            game = builder.seed(pieces).build();
        }
    }
    pieces + locked(&game)
}

fn button(key: Key) -> Button {
    match key {
        Key::Left => Button::MoveLeft,
        Key::Right => Button::MoveRight,
        Key::SoftDrop => Button::DropSoft,
        Key::HardDrop => Button::DropHard,
        Key::Clockwise => Button::RotateRight,
        Key::Anticlockwise => Button::RotateLeft,
        _ => Button::HoldPiece,
    }
}
