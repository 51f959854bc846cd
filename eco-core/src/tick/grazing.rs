//! Sharing out the grass. Wishes are collected first, so that the order of turns never shows.

use std::hint::black_box;

use super::moment::Moment;
use crate::body::{Life, Tag};
use crate::land::Grid;
use crate::rounding::share_gone;
use crate::rules::{Grazer, Kind};
use crate::strips::Shown;

/// A bite of this many times a patch leaves nothing of it. The limit keeps a sum of wishes in range.
const MAX_BITE: f64 = 64.0;

/// The rows of grass under one strip.
pub(crate) struct Pasture<'a> {
    pub grid: &'a Grid,
    pub first_row: usize,
    pub levels: &'a mut [u32],
}

/// A grazer's slot and, above it, an index of the pasture's levels. One word sorts much faster than two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Bite(u64);

impl Bite {
    fn patch(self) -> usize {
        (self.0 >> 32) as usize
    }

    fn slot(self) -> usize {
        self.0 as u32 as usize
    }
}

/// What one grazer would like to eat.
#[derive(Clone, Copy)]
struct Wish<'a> {
    kind: &'a Kind,
    /// In steps of the level. It is whole, since a sum of floats would depend on the rivals' order.
    grass: i64,
    energy_per_step: f64,
}

impl Pasture<'_> {
    #[inline]
    pub(super) fn bite(&self, slot: usize, x: i32, y: i32, grazer: &Grazer) -> Bite {
        Bite((self.index_at(x, y, grazer.grass) as u64) << 32 | slot as u64)
    }

    #[inline]
    fn index_at(&self, x: i32, y: i32, kind: usize) -> usize {
        let (column, row) = self.grid.patch_at(x, y);
        self.grid.index(column, row - self.first_row, kind)
    }

    /// How much of one kind stands on the patch of a place, as a share of fully grown open ground.
    pub fn standing(&self, x: i32, y: i32, kind: usize) -> f64 {
        let level = f64::from(self.levels[self.index_at(x, y, kind)]) / f64::from(self.grid.full);
        level * self.grid.fertility_at(x, y)
    }

    /// Feeds the grazers, and empties their list. On one patch, each gets the same share of its wish.
    pub(super) fn serve(
        &mut self,
        now: &Moment,
        bites: &mut Vec<Bite>,
        own: &Shown,
        lives: &mut [Life],
    ) {
        // Here the reads overlap. Below, each would wait for memory on its own.
        for bite in bites.iter() {
            black_box(self.levels[bite.patch()]);
        }
        if now.rules.ground.is_some() {
            for bite in bites.iter() {
                black_box(self.grid.fertility_at(own.x[bite.slot()], own.y[bite.slot()]));
            }
        }
        bites.sort_unstable();
        for rivals in bites.chunk_by(|a, b| a.patch() == b.patch()) {
            let patch = rivals[0].patch();
            let stock = f64::from(self.levels[patch]);
            // Most grazers have their patch to themselves.
            let first = self.wish(now, own, rivals[0].slot(), stock);
            let others =
                rivals[1..].iter().map(|bite| self.wish(now, own, bite.slot(), stock).grass);
            let wanted = (first.grass + others.sum::<i64>()) as f64;
            if wanted == 0.0 {
                continue;
            }
            let served = if now.rules.grass_thins_in_a_bite {
                stock * share_gone(wanted / stock)
            } else {
                wanted.min(stock)
            };
            for (nth, bite) in rivals.iter().enumerate() {
                let wish = if nth == 0 { first } else { self.wish(now, own, bite.slot(), stock) };
                let eaten = now.dither.down(wish.grass as f64 * served / wanted);
                self.levels[patch] = self.levels[patch].saturating_sub(eaten as u32);
                let energy = now.dither.down(eaten as f64 * wish.energy_per_step);
                wish.kind.feed(&mut lives[bite.slot()], energy);
            }
        }
        bites.clear();
    }

    #[inline(always)]
    fn wish<'a>(&self, now: &Moment<'a>, own: &Shown, slot: usize, stock: f64) -> Wish<'a> {
        let kind = &now.rules.kinds[Tag(own.tag[slot]).species()];
        let grazer = kind.grazer.as_ref().expect("only a grazer bites");
        // A mouthful is the same everywhere, so it is a larger share of a patch that the edge cuts short.
        let area = self.grid.area_at(own.x[slot], own.y[slot]);
        let share = if area < 1.0 { grazer.bite / area } else { grazer.bite };
        let fertility = self.grid.fertility_at(own.x[slot], own.y[slot]);
        Wish {
            kind,
            grass: now.dither.nearest(stock * share.min(MAX_BITE)),
            energy_per_step: grazer.patch_energy * area * fertility / f64::from(self.grid.full),
        }
    }
}
