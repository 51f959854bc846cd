use crate::bot::Bot;
use crate::game::Game;
use crate::input::{Input, Key};
use crate::rules::Style;

/// The [`Bot`] at a human pace: it taps one key at a time, under gravity like anyone else.
///
/// It keeps no memory, so it plays a restored game as it would have played the original.
///
/// ```
/// use tetris_core::{Config, Game, Opponent};
///
/// let opponent = Opponent::new(12);
/// let mut game = Game::new(Config::default(), 1)?;
/// for _ in 0..600 {
///     game.step(&opponent.inputs(&game));
/// }
/// assert!((8..16).contains(&game.stats().pieces));
/// # Ok::<(), tetris_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opponent {
    ticks_per_key: u32,
}

impl Opponent {
    /// An opponent that taps a key every `ticks_per_key` ticks, or every tick if that is 0. A piece
    /// takes four or five keys, so it plays about half a piece a second at 30, one at 12 and
    /// three at 4.
    pub fn new(ticks_per_key: u32) -> Self {
        Self { ticks_per_key: ticks_per_key.max(1) }
    }

    /// Its inputs for `game`'s next step. Most ticks have none.
    pub fn inputs(&self, game: &Game) -> Vec<Input> {
        let pace = u64::from(self.ticks_per_key);
        if game.tick() % pace != pace - 1 {
            return Vec::new();
        }
        // Gravity has moved the piece since the last key, so the way is planned afresh.
        let Some(placement) = Bot::choose(game) else { return Vec::new() };
        let keys = game.keys(placement).unwrap_or_default();
        if game.rules().timing.style == Style::Classic {
            return classic_inputs(game, keys.first().copied());
        }
        // A run of soft drops is one long press to a person.
        let soft_drops = keys.iter().take_while(|&&key| key == Key::SoftDrop).count();
        keys.into_iter().take(soft_drops.max(1)).flat_map(Key::tap).collect()
    }
}

/// A tap does not lower a classic piece, so soft drop stays down until there is steering to do.
fn classic_inputs(game: &Game, next: Option<Key>) -> Vec<Input> {
    let let_go = Input::Release(Key::SoftDrop);
    match next {
        Some(Key::SoftDrop) | None if game.is_soft_dropping() => Vec::new(),
        // Each piece needs a press of its own.
        Some(Key::SoftDrop) | None => vec![let_go, Input::Press(Key::SoftDrop)],
        Some(key) => vec![let_go, Input::Press(key), Input::Release(key)],
    }
}
