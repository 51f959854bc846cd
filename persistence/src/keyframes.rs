use std::collections::BTreeMap;

use crate::encoding::{decode, encode};
use crate::error::{Error, Result};
use crate::simulation::Simulation;

/// The memory, in bytes, for the copies that make seeking quick, unless a recording is told otherwise.
pub const DEFAULT_KEYFRAME_BUDGET: usize = 256 << 20;
const FIRST_SPACING: u64 = 256;

/// Copies of a game at evenly spaced ticks. The spacing doubles whenever they outgrow the budget.
#[derive(Clone)]
pub(crate) struct Keyframes<S> {
    frames: BTreeMap<u64, Keyframe<S>>,
    /// A power of two.
    spacing: u64,
    used_bytes: usize,
    /// None are kept until there is one.
    budget_bytes: Option<usize>,
}

#[derive(Clone)]
enum Keyframe<S> {
    Game(S),
    /// The snapshot of a game that does not tell its size. The size of bytes is always known.
    Encoded(Box<[u8]>),
}

impl<S: Simulation> Keyframes<S> {
    pub fn new(budget_bytes: Option<usize>) -> Self {
        Self { frames: BTreeMap::new(), spacing: FIRST_SPACING, used_bytes: 0, budget_bytes }
    }

    /// Starts to keep copies, unless a budget was chosen.
    pub fn expect_seeks(&mut self) {
        self.budget_bytes.get_or_insert(DEFAULT_KEYFRAME_BUDGET);
    }

    /// Keeps a copy of `game` if one is due.
    #[inline]
    pub fn offer(&mut self, game: &S) {
        let tick = game.tick();
        // A mask, since this runs on every tick and a division would show.
        let is_due = tick & (self.spacing - 1) == 0;
        if is_due
            && let Some(budget @ 1..) = self.budget_bytes
            && !self.frames.contains_key(&tick)
        {
            self.keep(game, budget);
        }
    }

    fn keep(&mut self, game: &S, budget: usize) {
        let frame = match game.memory_bytes() {
            0 => match encode(&game.snapshot()) {
                Ok(bytes) => Keyframe::Encoded(bytes.into()),
                // Seeking still works without it, and saving will report the cause.
                Err(_) => return,
            },
            bytes if bytes > budget => return,
            _ => Keyframe::Game(game.clone()),
        };
        if frame.bytes() > budget {
            return;
        }
        while self.used_bytes + frame.bytes() > budget {
            let spacing = self.spacing * 2;
            self.spacing = spacing;
            self.retain(|at| at.is_multiple_of(spacing));
            if !game.tick().is_multiple_of(spacing) {
                return;
            }
        }
        self.used_bytes += frame.bytes();
        self.frames.insert(game.tick(), frame);
    }

    /// The latest copy from the tick `earliest` to `tick`.
    pub fn latest_between(&self, earliest: u64, tick: u64) -> Result<Option<S>> {
        match self.frames.range(..=tick).next_back() {
            Some((&at, frame)) if at >= earliest => frame.game().map(Some),
            _ => Ok(None),
        }
    }

    pub fn retain(&mut self, keep: impl Fn(u64) -> bool) {
        self.frames.retain(|&tick, _| keep(tick));
        self.used_bytes = self.frames.values().map(Keyframe::bytes).sum();
    }
}

impl<S: Simulation> Keyframe<S> {
    fn bytes(&self) -> usize {
        match self {
            Self::Game(game) => game.memory_bytes(),
            Self::Encoded(bytes) => size_of::<Self>() + bytes.len(),
        }
    }

    fn game(&self) -> Result<S> {
        match self {
            Self::Game(game) => Ok(game.clone()),
            Self::Encoded(bytes) => S::restore(decode(bytes)?).map_err(Error::invalid),
        }
    }
}
