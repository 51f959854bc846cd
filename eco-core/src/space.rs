//! The world's extent and its edges, in fixed point.

use std::ops::RangeInclusive;

use crate::geometry::to_fixed;
use crate::{Edges, Field, Point};

/// One of the world's two directions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Axis {
    pub length: i32,
    pub wraps: bool,
}

impl Axis {
    /// Where the centre of a box may be.
    #[inline(always)]
    pub fn span(self, half: i32) -> (i32, i32) {
        // A mask takes the place of a branch, and nothing checks for overflow, so that loops vectorise.
        let margin = half & (i32::from(self.wraps) - 1);
        (margin, (self.length - i32::from(self.wraps)).wrapping_sub(margin))
    }

    #[inline(always)]
    fn holds(self, at: i32, half: i32) -> bool {
        let (low, high) = self.span(half);
        (at >= low) & (at <= high)
    }

    /// A coordinate that is at most one length outside, brought back round.
    #[inline]
    pub fn wrapped(self, at: i32) -> i32 {
        if at < 0 {
            at + self.length
        } else if at >= self.length {
            at - self.length
        } else {
            at
        }
    }

    /// The offsets that count as the short way round.
    #[inline]
    pub fn short_ways(self) -> RangeInclusive<i32> {
        if self.wraps { -(self.length / 2)..=(self.length - 1) / 2 } else { i32::MIN..=i32::MAX }
    }

    /// The least offset within a radius that is a short way, and how far the greatest is from it.
    #[inline(always)]
    pub fn window(self, radius: i32) -> (i32, u32) {
        let (least, greatest) = self.short_ways().into_inner();
        let least = least.max(-radius);
        (least, (greatest.min(radius) - least) as u32)
    }

    /// An offset from a coordinate, cut so that it passes no wall and goes at most half round.
    pub fn at_most_to_the_edge(self, from: i32, offset: i32) -> i32 {
        if self.wraps {
            return offset.clamp(-self.length / 2, self.length / 2);
        }
        offset.clamp(-from, self.length - 1 - from)
    }

    /// A distance, cut to what can matter where the far side is nearer the other way round.
    #[inline]
    pub fn at_most_half_round(self, distance: i32) -> i32 {
        if self.wraps { distance.min(self.length / 2 + 1) } else { distance }
    }

    /// The shortest way from one coordinate to another.
    #[inline]
    pub fn offset(self, from: i32, to: i32) -> i32 {
        if !self.wraps {
            return to - from;
        }
        let half = self.length / 2;
        self.wrapped(to - from + half) - half
    }

    /// The distance from a coordinate to the nearest from `low` to `high`.
    #[inline]
    pub fn gap(self, from: i32, low: i32, high: i32) -> i32 {
        if (low..=high).contains(&from) {
            return 0;
        }
        self.offset(from, low).abs().min(self.offset(from, high).abs())
    }

    /// What is added to a coordinate to give each of its images in and beside the world.
    #[inline]
    pub fn shifts(self) -> impl Iterator<Item = i32> {
        let beside = i32::from(self.wraps);
        (-beside..beside + 1).map(move |times| times * self.length)
    }

    /// The place for the centre of a box that is nearest to any finite coordinate in world units.
    fn nearest_place(self, units: f64, half: i32) -> i32 {
        let length = crate::geometry::to_units(self.length);
        let (low, high) = self.span(half);
        to_fixed(if self.wraps { units.rem_euclid(length) } else { units }).clamp(low, high)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Space {
    pub x: Axis,
    pub y: Axis,
}

impl Space {
    pub fn new(field: &Field) -> Self {
        let axis = |units| Axis { length: to_fixed(units), wraps: field.edges == Edges::Wrap };
        Self { x: axis(field.width), y: axis(field.height) }
    }

    #[inline(always)]
    pub fn wraps(self) -> bool {
        self.x.wraps
    }

    /// Whether a box may have its centre here.
    #[inline(always)]
    pub fn holds(self, x: i32, y: i32, half: i32) -> bool {
        self.x.holds(x, half) & self.y.holds(y, half)
    }

    /// The shortest way from one place to another.
    #[inline]
    pub fn offset(self, from: (i32, i32), to: (i32, i32)) -> (i32, i32) {
        (self.x.offset(from.0, to.0), self.y.offset(from.1, to.1))
    }

    /// The place for the centre of a box that is nearest to any finite point.
    pub fn nearest_place(self, point: Point, half: i32) -> (i32, i32) {
        (self.x.nearest_place(point.x, half), self.y.nearest_place(point.y, half))
    }

    /// Up to this distance, only one way leads from one place to another.
    #[inline]
    pub fn longest_unique_way(self) -> i32 {
        *self.x.short_ways().end().min(self.y.short_ways().end())
    }

    /// In fixed point squared.
    pub fn area(self) -> f64 {
        f64::from(self.x.length) * f64::from(self.y.length)
    }
}

/// The square of an offset's length.
#[inline(always)]
pub(crate) fn squared((dx, dy): (i32, i32)) -> i64 {
    i64::from(dx).pow(2) + i64::from(dy).pow(2)
}
