//! A game's whole state as plain data: how it is checked, and its digest.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::config::Config;
use crate::dig::{DIG_ROWS, Dig};
use crate::digest::Digest;
use crate::error::{Error, check_range, possible};
use crate::event::End;
use crate::falling::Falling;
use crate::field::{Cell, Field};
use crate::garbage::Garbage;
use crate::input::Keyboard;
use crate::lock::Stats;
use crate::piece::Piece;
use crate::spin::Spin;

/// Everything about a [`Game`](crate::Game), as plain named data with no caches.
///
/// The public fields may be edited, to set up a position: [`Game::restore`](crate::Game::restore)
/// checks them.
///
/// ```
/// use tetris_core::{Config, Game, Piece};
///
/// let mut snapshot = Game::new(Config::default(), 1)?.snapshot();
/// snapshot.field = "XXXXXXXXX.".parse()?;
/// snapshot.hold = Some(Piece::I);
/// assert_eq!(Game::restore(snapshot)?.hold(), Some(Piece::I));
/// # Ok::<(), tetris_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Snapshot {
    /// What the game started with.
    pub config: Config,
    /// The seed of its pieces and garbage.
    pub seed: u64,
    /// Ticks played.
    pub tick: u64,
    /// The locked cells.
    pub field: Field,
    /// Score, lines, level and the chains in progress.
    pub stats: Stats,
    /// The piece in hold.
    pub hold: Option<Piece>,
    /// Why the game ended, if it has.
    pub end: Option<End>,
    pub(crate) hold_used: bool,
    /// Pieces taken from the config's queue and then from the seed's.
    pub(crate) dealt: u64,
    /// Means nothing in a pause, or once the game has ended.
    pub(crate) falling: Falling,
    pub(crate) keyboard: Keyboard,
    pub(crate) garbage: Garbage,
    /// Ticks until the next piece appears, or 0 while one is in play.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) pause: u32,
    /// Pieces that inputs gave, and that have not been dealt.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) given: VecDeque<Piece>,
    /// The last piece that the classic randomizer dealt.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) last_drawn: Option<Piece>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) dig: Dig,
}

/// A field is stored only when it is in use, so that a game without it is stored as it always was.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Snapshot {
    /// Refuses whatever could not be stepped by the rules, and returns the field's bits.
    pub(crate) fn check(&self) -> Result<Board, Error> {
        let Self { config, falling, keyboard, .. } = self;
        config.check()?;
        let board = config.board_of(&self.field)?;
        check_range("level", self.stats.level, 1..=u32::MAX)?;
        possible(self.field.full_rows() == 0, "a full row has not cleared")?;
        possible((-1..=1).contains(&keyboard.direction), "a key repeats in no direction")?;
        possible(
            self.garbage.waiting.iter().all(|attack| attack.rows > 0 && attack.hole < config.cols),
            "waiting garbage has no rows or no hole",
        )?;
        let timing = &config.rules.timing;
        possible(self.pause <= timing.longest_pause(), "a pause is longer than the rules allow")?;
        possible(self.dig.raised.max(self.dig.cleared) <= DIG_ROWS, "a dig has too many rows")?;
        check_range("the pieces given", self.given.len(), 0..=Config::LONGEST_QUEUE)?;
        if self.end.is_none() && self.pause == 0 {
            possible(board.fits(falling.at), "the active piece overlaps the stack or a wall")?;
            possible(
                falling.fall_time < timing.longest_row_time(),
                "the active piece is overdue to fall",
            )?;
            possible(
                falling.ticks_grounded <= config.lock_delay,
                "the active piece is overdue to lock",
            )?;
            possible(
                falling.spin == Spin::None || config.rules.spins.is_possible(&board, falling.at),
                "the active piece has a spin that its place does not allow",
            )?;
        }
        Ok(board)
    }

    /// Covers the seed and every field that changes. `height` is that of the stack.
    pub(crate) fn digest(&self, height: usize) -> u64 {
        // Every field is named, so that a new one does not compile until it is dealt with here.
        let Self {
            config,
            seed,
            tick,
            field,
            stats,
            hold,
            end,
            hold_used,
            dealt,
            falling,
            keyboard,
            garbage,
            pause,
            given,
            last_drawn,
            dig,
        } = self;
        let Stats { score, lines, level, pieces, streak, back_to_back, chain, attack } = *stats;
        let Falling { at, spin, fall_time, ticks_grounded, resets_used, lowest, soft_drop_in } =
            *falling;
        let Keyboard { down, direction, ticks_to_repeat } = *keyboard;
        let hold = hold.map_or(0, |piece| piece as u8 + 1);
        let end = end.map_or(0, |end| end as u8 + 1);

        // Small values share a word, since each word takes a round of the hash.
        let mut digest = Digest::default();
        digest.add([*seed, *tick, *dealt, score, lines, pieces, garbage.received]);
        digest.add([
            word_of_halves(level, streak),
            word_of_halves(fall_time, ticks_grounded),
            word_of_halves(resets_used, lowest as u32),
            word_of_halves(ticks_to_repeat, height as u32),
            word_of_bytes([
                at.piece as u8,
                at.orientation as u8,
                at.x as u8,
                at.y as u8,
                spin as u8,
            ]),
            word_of_bytes([hold, end, *hold_used as u8, back_to_back as u8, down, direction as u8]),
        ]);
        for row in field.rows().take(height) {
            digest.add(row.chunks(size_of::<u64>()).map(word_of_cells));
        }
        digest.add(garbage.waiting.iter().map(|attack| word_of_halves(attack.rows, attack.hole)));

        // A game that release 0.1.0 could play keeps the digest that it had there. Its chain and
        // total attack were not stored, and do not change what happens next.
        if !config.rules.is_guideline() {
            let last_drawn = last_drawn.map_or(0, |piece| piece as u8 + 1);
            digest.add([
                attack,
                word_of_halves(chain, *pause),
                word_of_bytes([last_drawn, soft_drop_in]),
            ]);
        }
        if !is_default(dig) {
            digest.add([word_of_halves(dig.raised, dig.cleared)]);
        }
        digest.add(given.iter().map(|&piece| piece as u64));
        digest.finish()
    }
}

fn word_of_halves(high: u32, low: u32) -> u64 {
    u64::from(high) << u32::BITS | u64::from(low)
}

/// The first byte is the lowest.
fn word_of_bytes<const N: usize>(bytes: [u8; N]) -> u64 {
    let mut word = [0; size_of::<u64>()];
    word[..N].copy_from_slice(&bytes);
    u64::from_le_bytes(word)
}

/// A letter for each cell. The last cell is the lowest byte.
fn word_of_cells(cells: &[Cell]) -> u64 {
    let mut word = 0;
    for &cell in cells {
        word = word << u8::BITS | u64::from(char::from(cell));
    }
    word
}
