//! Named games and their pinned digests. This file needs only `tetris_core` and `std`, so that a
//! check for another platform can include it. A digest changes only with `RULES_VERSION`.

use tetris_core::Preset::{self, Classic, Guideline, League};
use tetris_core::{Config, Game, Goal, Input, Key, Piece, Player, Versus, VersusInput, perft};

pub struct Scene {
    pub name: &'static str,
    pub run: fn() -> u64,
    pub digest: u64,
}

#[rustfmt::skip]
pub const SCENES: &[Scene] = &[
    Scene { name: "guideline", run: || standard(Guideline).digest(), digest: 0x3491_9409_6d9a_db35 },
    Scene { name: "league", run: || standard(League).digest(), digest: 0xb0c1_63f6_7250_d5fc },
    Scene { name: "classic", run: || standard(Classic).digest(), digest: 0x2c63_3cf7_ed66_09e5 },
    Scene { name: "widest", run: || widest().digest(), digest: 0xfdf8_8d89_a5df_826e },
    Scene { name: "dig", run: dig, digest: 0x730b_2c59_404d_2708 },
    Scene { name: "versus", run: || versus(Guideline), digest: 0x4103_7375_7e05_aa70 },
    Scene { name: "versus-league", run: || versus(League), digest: 0x3a8d_30ec_3f3e_a0f0 },
    Scene { name: "random-keys", run: || random_keys(Guideline, 7), digest: 0x1fd8_77c6_fcf7_6a74 },
    Scene { name: "random-keys-league", run: || random_keys(League, 8), digest: 0xc840_dfa4_28c8_464a },
    Scene { name: "random-keys-classic", run: || random_keys(Classic, 8), digest: 0xa105_057e_65c7_6d9e },
    Scene { name: "perft", run: || lanes(&standard(Guideline)) << 32 | lanes(&widest()), digest: 0x0000_28ee_0007_1fcb },
];

/// In the order of `Key::ALL`.
const LETTERS: &str = "lrsdcahf";

/// The inputs of each tick of a game in `keys.txt`.
fn recorded(name: &str) -> Vec<Vec<Input>> {
    let mut lines = include_str!("keys.txt").lines().filter_map(|line| line.split_once(' '));
    let (_, keys) = lines.find(|line| line.0 == name).unwrap();
    let mut ticks = vec![Vec::new()];
    let mut steps = 0;
    for letter in keys.chars() {
        if let Some(digit) = letter.to_digit(10) {
            steps = 10 * steps + digit as usize;
            continue;
        }
        ticks.resize(ticks.len() + steps, Vec::new());
        steps = 0;
        let key = Key::ALL[LETTERS.find(letter.to_ascii_lowercase()).unwrap()];
        let input = if letter.is_uppercase() { Input::Press(key) } else { Input::Release(key) };
        ticks.last_mut().unwrap().push(input);
    }
    ticks.resize(ticks.len() + steps - 1, Vec::new());
    ticks
}

fn config(preset: Preset, cols: u32, rows: u32) -> Config {
    let mut config = Config::default().with_preset(preset);
    config.cols = cols;
    config.rows = rows;
    config
}

fn played(name: &str, config: Config) -> Game {
    let mut game = Game::new(config, 1).unwrap();
    for inputs in recorded(name) {
        game.step(&inputs);
    }
    game
}

fn standard(preset: Preset) -> Game {
    played(&preset.to_string(), config(preset, 10, 20))
}

fn widest() -> Game {
    played("widest", config(Guideline, 32, 40))
}

fn dig() -> u64 {
    let mut config = Config::default();
    config.goal = Goal::Dig;
    played("dig", config).digest()
}

/// Every tick of a game at each level, on boards of many sizes, with the first `keys` keys.
fn random_keys(preset: Preset, keys: u64) -> u64 {
    let mut digest = 0u64;
    for level in Config::LEVELS {
        let mut config = config(preset, 3 + level, 2 + 2 * level.min(19));
        config.level = level;
        config.arr = level % 3;
        let mut game = Game::new(config, level.into()).unwrap();
        while game.end().is_none() {
            digest = digest.rotate_left(7) ^ game.digest();
            // The digest so far serves as the random number: one tick in four has an input.
            let key = Key::ALL[(digest % keys) as usize];
            match digest >> 61 {
                0 => game.step(&[Input::Press(key)]),
                1 => game.step(&[Input::Release(key)]),
                _ => game.step(&[]),
            }
        }
    }
    digest
}

fn versus(preset: Preset) -> u64 {
    let mut versus = Versus::new(config(preset, 6, 12), 3).unwrap();
    let [one, two] = [1, 2].map(|side| recorded(&format!("{preset}-player-{side}")));
    for tick in one.iter().zip(&two) {
        let mut inputs = Vec::new();
        for (player, own) in [(Player::One, tick.0), (Player::Two, tick.1)] {
            inputs.extend(own.iter().map(|&input| VersusInput { player, input }));
        }
        versus.step(&inputs);
    }
    versus.digest()
}

/// The SIMD search.
fn lanes(game: &Game) -> u64 {
    perft(game.board(), &[Piece::S, Piece::I, Piece::T]).unwrap()
}
