//! Named games and their pinned digests. This file needs only `tetris_core` and `std`, so that a
//! check for another platform can include it. A digest changes only with `RULES_VERSION`.

use tetris_core::{
    Bot, Config, Game, Input, Key, Opponent, Piece, Player, Versus, VersusInput, perft,
};

pub struct Scene {
    pub name: &'static str,
    pub run: fn() -> u64,
    pub digest: u64,
}

pub const SCENES: &[Scene] = &[
    Scene { name: "bot", run: || bot(10, 20).digest(), digest: 0xc2fb_71c5_21dc_1c62 },
    Scene { name: "bot-widest", run: || bot(32, 40).digest(), digest: 0x634c_4a60_b95f_9081 },
    Scene { name: "random-keys", run: random_keys, digest: 0x1fd8_77c6_fcf7_6a74 },
    Scene { name: "versus", run: versus, digest: 0x380b_ec22_a760_dcbd },
    Scene { name: "perft", run: || lanes(13) << 32 | lanes(21), digest: 0x0000_670d_0001_e267 },
];

fn config(cols: u32, rows: u32) -> Config {
    let mut config = Config::default();
    config.cols = cols;
    config.rows = rows;
    config
}

fn bot(cols: u32, rows: u32) -> Game {
    let mut game = Game::new(config(cols, rows), 1).unwrap();
    for _ in 0..500 {
        game.step(&[Input::Place(Bot::choose(&game).unwrap())]);
    }
    game
}

/// Every tick of a game at each level, on boards of many sizes.
fn random_keys() -> u64 {
    let mut digest = 0u64;
    for level in Config::LEVELS {
        let mut config = config(3 + level, 2 + 2 * level.min(19));
        config.level = level;
        config.arr = level % 3;
        let mut game = Game::new(config, level.into()).unwrap();
        while game.end().is_none() {
            digest = digest.rotate_left(7) ^ game.digest();
            // The digest so far serves as the random number: one tick in four has an input.
            let key = Key::ALL[(digest % 7) as usize];
            match digest >> 61 {
                0 => game.step(&[Input::Press(key)]),
                1 => game.step(&[Input::Release(key)]),
                _ => game.step(&[]),
            }
        }
    }
    digest
}

fn versus() -> u64 {
    let mut versus = Versus::new(config(7, 16), 3).unwrap();
    while versus.end().is_none() && versus.tick() < 5000 {
        let mut inputs = Vec::new();
        for (player, pace) in [(Player::One, 3), (Player::Two, 7)] {
            for input in Opponent::new(pace).inputs(versus.game(player)) {
                inputs.push(VersusInput { player, input });
            }
        }
        versus.step(&inputs);
    }
    versus.digest()
}

/// The SIMD search.
fn lanes(cols: u32) -> u64 {
    perft(bot(cols, 20).board(), &[Piece::S, Piece::I, Piece::T]).unwrap()
}
