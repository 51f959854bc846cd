//! Whole games, one tap a tick. Both engines get the same keys, SRS, a 7-bag and no pauses.

use std::time::Duration;

use falling_tetromino_engine::{self as peer, Button};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use tetris_core::{Board, Bot, Config, Game, Key, Piece, TICKS_PER_SECOND};

/// The keys that both engines have.
const KEYS: [(Key, Button); 7] = [
    (Key::Left, Button::MoveLeft),
    (Key::Right, Button::MoveRight),
    (Key::SoftDrop, Button::DropSoft),
    (Key::HardDrop, Button::DropHard),
    (Key::Clockwise, Button::RotateRight),
    (Key::Anticlockwise, Button::RotateLeft),
    (Key::Hold, Button::HoldPiece),
];

/// One game's pieces, if they are given, and its keys.
pub struct Script {
    seed: u64,
    pub config: Config,
    pub keys: Vec<Key>,
}

/// Random keys, until they lose. That takes about 13 pieces, and clears no line.
pub fn random(config: &Config, seed: u64) -> Script {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut game = Game::new(config.clone(), seed).unwrap();
    let mut keys = Vec::new();
    while game.end().is_none() {
        let (key, _) = KEYS[rng.next_u32() as usize % KEYS.len()];
        game.step(&key.tap());
        keys.push(key);
    }
    Script { seed, config: config.clone(), keys }
}

/// The bot's keys for 100 of the peer's pieces, which clear about 38 lines in both engines.
pub fn played(seed: u64) -> Script {
    let mut script = Script { seed, config: Config::default(), keys: Vec::new() };
    let mut game = new_peer(seed);
    let mut board = Board::default();
    for _ in 0..100 {
        _ = game.update(game.state().time, None);
        let name = format!("{:?}", game.phase().piece().unwrap().tetromino);
        let piece = Piece::parse_queue(&name).unwrap()[0];
        // The engines' soft drops differ.
        let drops =
            board.playable(piece).filter(|&it| !board.keys(it).unwrap().contains(&Key::SoftDrop));
        let placement = Bot::best(&board, drops).unwrap();
        for key in board.keys(placement).unwrap() {
            tap_peer(&mut game, key);
            script.keys.push(key);
        }
        script.config.queue.push(piece);
        board.place(placement);
    }
    assert_eq!(ours(&script), peer(&script), "the engines played different games");
    script
}

/// Returns the lines cleared.
pub fn ours(script: &Script) -> u64 {
    let mut game = Game::new(script.config.clone(), script.seed).unwrap();
    for key in &script.keys {
        game.step(&key.tap());
    }
    game.stats().lines
}

pub fn peer(script: &Script) -> u64 {
    let mut game = new_peer(script.seed);
    for &key in &script.keys {
        tap_peer(&mut game, key);
        if game.has_ended() {
            game = new_peer(script.seed);
        }
    }
    game.state().lineclears.into()
}

fn new_peer(seed: u64) -> peer::Game {
    peer::Game::builder()
        .rotation_system(peer::MiscPceRots::Super)
        .tetromino_generator(peer::MiscTetGens::bag())
        .spawn_delay(Duration::ZERO)
        .line_clear_duration(Duration::ZERO)
        .send_notifications(false) // Its fastest setting. Ours always reports events.
        .seed(seed)
        .build()
}

fn tap_peer(game: &mut peer::Game, key: Key) {
    let (_, button) = KEYS[key as usize];
    let now = game.state().time + Duration::from_secs(1) / TICKS_PER_SECOND;
    // The only error is that the game has ended.
    _ = game.update(now, Some(peer::Input::Activate(button)));
    _ = game.update(now, Some(peer::Input::Deactivate(button)));
}
