//! A strip's neighbourhood in an order that depends on the state alone: by left edge, and then by id.
//!
//! The tick's own sort leaves any order within a cell. This finishes it, for a behaviour that goes
//! through its neighbours.

use std::ops::Range;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::circle::Circle;
use super::outlook::{Kin, Outlook};
use crate::Point;
use crate::body::Tag;
use crate::geometry::Heading;
use crate::lanes::{MAX_LANES, load, numbers, room, store_chosen};

/// What most behaviours read of every neighbour. It is turned into floats once, not once for each viewer.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Seen {
    pub position: Point,
    pub heading: Point,
}

#[derive(Debug, Default)]
pub(super) struct Lineup {
    /// For each place in the line, an index of the sorted animals.
    pub indices: Vec<i32>,
    pub seen: Vec<Seen>,
    x: Vec<i32>,
    y: Vec<i32>,
    half: Vec<i32>,
}

impl Lineup {
    #[inline(always)]
    pub fn fill(&mut self, outlook: &Outlook) {
        let nearby = outlook.nearby;
        let left = |index: i32| nearby.x[index as usize] - Tag(nearby.tag[index as usize]).half();
        let id = |index: i32| nearby.id(index as usize);
        self.indices.clear();
        self.indices.extend(0..nearby.x.len() as i32);
        let mut next = 1;
        while next < nearby.len {
            if left(next as i32 - 1) < left(next as i32) {
                next += 1;
                continue;
            }
            let cell = nearby.cell_of(next);
            next = cell.end;
            self.indices[cell]
                .sort_unstable_by(|&a, &b| left(a).cmp(&left(b)).then_with(|| id(a).cmp(&id(b))));
        }

        let len = self.indices.len();
        let x = room(&mut self.x, len);
        let y = room(&mut self.y, len);
        let half = room(&mut self.half, len);
        let seen = room(&mut self.seen, len);
        for (place, &index) in self.indices.iter().enumerate() {
            x[place] = nearby.x[index as usize];
            y[place] = nearby.y[index as usize];
            half[place] = Tag(nearby.tag[index as usize]).half();
        }
        let Kin { heading_x, heading_y, .. } = outlook.kin;
        for (seen, &index) in seen.iter_mut().zip(&self.indices[..nearby.len]) {
            let index = index as usize;
            seen.position = outlook.position(index);
            seen.heading = Heading::from_parts(heading_x[index], heading_y[index]).to_point();
        }
    }

    /// Lists the places of the others within a radius of the sorted animal `me`, or without one of those
    /// that it touches, and tells how many they are.
    pub fn list(
        &self,
        outlook: &Outlook,
        me: usize,
        radius: Option<f64>,
        list: &mut Vec<i32>,
    ) -> usize {
        dispatch!(outlook.now.level, simd => {
            let nearby = outlook.nearby;
            let x = nearby.x[me];
            match radius {
                Some(radius) => {
                    let circle = Circle::new(outlook.now.rules.space, radius);
                    self.list_those(simd, outlook, me, nearby.around(x, circle.radius), Some(&circle), list)
                }
                None => self.list_those(simd, outlook, me, nearby.touching(x, Tag(nearby.tag[me]).half()), None, list),
            }
        })
    }

    /// It overruns the candidates, since what lies further right fails every test.
    #[inline(always)]
    fn list_those<S: Simd>(
        &self,
        simd: S,
        outlook: &Outlook,
        me: usize,
        candidates: Range<usize>,
        circle: Option<&Circle>,
        list: &mut Vec<i32>,
    ) -> usize {
        let list = room(list, candidates.len() + 2 * MAX_LANES);
        let indices = &self.indices[..];
        let xs = &self.x[..indices.len()];
        let ys = &self.y[..indices.len()];
        let x = outlook.nearby.x[me];
        let y = outlook.nearby.y[me];
        let half = Tag(outlook.nearby.tag[me]).half();
        let mut places = numbers(simd) + candidates.start as i32;
        let mut count = 0;
        for block in candidates.step_by(S::i32s::LEN) {
            let dx = load(simd, xs, block) - x;
            let dy = load(simd, ys, block) - y;
            let passes = match circle {
                Some(circle) => circle.holds::<S>(dx, dy),
                None => dx.abs().max(dy.abs()).simd_lt(load(simd, &self.half, block) + half),
            };
            let chosen = passes & load(simd, indices, block).simd_ne(me as i32);
            store_chosen::<S>(places, chosen, list, count);
            count += chosen.to_bitmask().count_ones() as usize;
            places += S::i32s::LEN as i32;
        }
        count
    }
}
