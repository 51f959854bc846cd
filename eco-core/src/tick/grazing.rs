//! Sharing out the grass. Wishes are collected first, so that the order of turns never shows.

use super::moment::Moment;
use crate::body::{Life, Tag};
use crate::land::Grid;
use crate::rounding::share_gone;
use crate::rules::Grazer;

/// A bite of this many times a patch leaves nothing of it. The limit keeps a sum of wishes in range.
const MAX_BITE: f64 = 64.0;

/// The rows of grass under one strip.
pub(super) struct Pasture<'a> {
    pub grid: &'a Grid,
    pub first_row: usize,
    pub levels: &'a mut [u32],
}

/// What one grazer would like to eat.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bite {
    /// An index of the pasture's levels.
    patch: u32,
    slot: u32,
    share: f64,
    /// The energy in that patch when it is fully grown.
    patch_energy: f64,
}

impl Pasture<'_> {
    /// The wish of a grazer at a place.
    #[inline]
    pub fn bite(&self, slot: usize, x: i32, y: i32, grazer: &Grazer) -> Bite {
        let (column, row) = self.grid.patch_at(x, y);
        // A mouthful is the same everywhere, so it is a larger share of a patch that the edge cuts short.
        let area = self.grid.area(column, row);
        Bite {
            patch: self.grid.index(column, row - self.first_row, grazer.grass) as u32,
            slot: slot as u32,
            share: (grazer.bite / area).min(MAX_BITE),
            patch_energy: grazer.patch_energy * area,
        }
    }

    /// Feeds the grazers, and empties their list. On one patch, each gets the same share of its wish.
    pub fn serve(&mut self, now: &Moment, bites: &mut Vec<Bite>, tags: &[i32], lives: &mut [Life]) {
        bites.sort_unstable_by_key(|bite| bite.patch);
        for rivals in bites.chunk_by(|a, b| a.patch == b.patch) {
            let level = &mut self.levels[rivals[0].patch as usize];
            let stock = f64::from(*level);
            // Whole numbers, since a sum of floats would depend on the rivals' order.
            let wish = |bite: &Bite| now.dither.nearest(stock * bite.share);
            let wanted = rivals.iter().map(wish).sum::<i64>() as f64;
            if wanted == 0.0 {
                continue;
            }
            let served = if now.rules.grass_thins_in_a_bite {
                stock * share_gone(wanted / stock)
            } else {
                wanted.min(stock)
            };
            for bite in rivals {
                let slot = bite.slot as usize;
                let eaten = now.dither.down(wish(bite) as f64 * served / wanted);
                *level = level.saturating_sub(eaten as u32);
                let energy = eaten as f64 * (bite.patch_energy / f64::from(self.grid.full));
                now.rules.kinds[Tag(tags[slot]).species()]
                    .feed(&mut lives[slot], now.dither.down(energy));
            }
        }
        bites.clear();
    }
}
