use eco_core::World;
use tetris_core::{Game, Versus};

use crate::header::Header;
use crate::simulation::Simulation;

/// The games that come with this crate, for a program that opens a file of any of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KnownGame {
    /// An [`eco_core::World`].
    Eco,
    /// A [`tetris_core::Game`].
    Tetris,
    /// A [`tetris_core::Versus`].
    Match,
}

impl KnownGame {
    /// Every one of them.
    pub const ALL: [Self; 3] = [Self::Tetris, Self::Match, Self::Eco];

    /// The game that a file holds, unless it is somebody else's.
    pub fn of<T>(header: &Header<T>) -> Option<Self> {
        Self::ALL.into_iter().find(|game| game.kind() == header.game)
    }

    /// Its [`Simulation::KIND`].
    pub fn kind(self) -> &'static str {
        match self {
            Self::Eco => World::KIND,
            Self::Tetris => Game::KIND,
            Self::Match => Versus::KIND,
        }
    }
}
