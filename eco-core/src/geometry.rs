//! Places and directions as the state holds them, in fixed point.
//!
//! Floats appear in the rules only in operations that IEEE 754 defines to the bit
//! (`+ - * /`, `sqrt`, rounding), and each result is stored as an integer.

use crate::Point;
use crate::rounding::Dither;

/// Fixed-point steps in one world unit.
pub(crate) const STEPS_PER_UNIT: f64 = 1024.0;

#[inline]
pub(crate) fn to_fixed(units: f64) -> i32 {
    (units * STEPS_PER_UNIT).round() as i32
}

#[inline]
pub(crate) fn to_units(fixed: i32) -> f64 {
    f64::from(fixed) / STEPS_PER_UNIT
}

impl Point {
    #[inline]
    pub(crate) fn from_fixed(x: i32, y: i32) -> Self {
        Self::new(to_units(x), to_units(y))
    }
}

/// A unit vector as two signed 16-bit halves of one word, x low, so that a column of them vectorises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Heading(u32);

impl Heading {
    const BITS: u32 = Dither::BITS;
    pub const ONE: i32 = 1 << Self::BITS;

    #[inline(always)]
    pub const fn from_parts(x: i32, y: i32) -> Self {
        Self((x as u32 & 0xffff) | (y as u32) << 16)
    }

    #[inline(always)]
    pub fn parts(self) -> (i32, i32) {
        (i32::from(self.0 as i16), self.0 as i32 >> 16)
    }

    /// Whether this is a unit vector, as nearly as rounding leaves one.
    pub fn is_unit(self) -> bool {
        let (x, y) = self.parts();
        let length = (i64::from(x).pow(2) + i64::from(y).pow(2)).isqrt();
        length.abs_diff(Self::ONE.into()) <= 2
    }

    /// The direction of an offset. Meaningless for the zero offset.
    #[inline(always)]
    pub fn along(dx: i32, dy: i32) -> Self {
        Self::along_floats(dx as f32, dy as f32)
    }

    /// The same for an offset whose squared length is a normal `f32`.
    #[inline(always)]
    pub fn along_floats(dx: f32, dy: f32) -> Self {
        // Adding 1.5 * 2^23 leaves the rounded integer in the low bits. Unlike `as`, it vectorises.
        const ROUNDER: f32 = 12_582_912.0;
        let scale = Self::ONE as f32 / (dx * dx + dy * dy).sqrt();
        Self::from_parts(
            (dx * scale + ROUNDER).to_bits() as i32,
            (dy * scale + ROUNDER).to_bits() as i32,
        )
    }

    /// The direction of an offset, unless it has none.
    #[inline]
    pub fn try_along(dx: i32, dy: i32) -> Option<Self> {
        (dx != 0 || dy != 0).then(|| Self::along(dx, dy))
    }

    /// The direction of a vector of any length, unless it has none.
    pub fn of(vector: Point) -> Option<Self> {
        let longer = vector.x.abs().max(vector.y.abs());
        // An `f32` holds 24 bits exactly. Zero, infinity and NaN all end up as no offset.
        let scaled = |part: f64| (part / longer * f64::from(1 << 24)) as i32;
        Self::try_along(scaled(vector.x), scaled(vector.y))
    }

    /// [`Heading::of`], and quicker for a vector of any usual length.
    #[inline]
    pub fn of_usual(vector: Point) -> Option<Self> {
        let x = vector.x as f32;
        let y = vector.y as f32;
        if (x * x + y * y).is_normal() { Some(Self::along_floats(x, y)) } else { Self::of(vector) }
    }

    /// Any direction with equal chance, from random bits.
    pub fn random(bits: u64) -> Self {
        COMPASS[(bits % COMPASS.len() as u64) as usize]
    }

    /// This heading turned by up to a right angle either way, from random bits.
    pub fn veered(self, bits: u64) -> Self {
        let (x, y) = self.parts();
        // An angle whose cosine is not negative is within a right angle.
        let (cos, sin) = Self::random(bits).parts();
        Self::along(x * cos.abs() - y * sin, x * sin + y * cos.abs())
    }

    #[inline(always)]
    pub fn reversed(self) -> Self {
        let (x, y) = self.parts();
        Self::from_parts(-x, -y)
    }

    /// The offset after `distance` steps of fixed point, which must be under 2^17.
    #[inline(always)]
    pub fn stride(self, distance: i32, dither: Dither) -> (i32, i32) {
        let (x, y) = self.parts();
        let scaled =
            |part: i32| part.wrapping_mul(distance).wrapping_add(dither.stride) >> Self::BITS;
        (scaled(x), scaled(y))
    }

    /// Of the angle between two headings.
    pub fn cosine(self, other: Self) -> f64 {
        let (x, y) = self.parts();
        let (other_x, other_y) = other.parts();
        f64::from(x * other_x + y * other_y) / f64::from(Self::ONE * Self::ONE)
    }

    #[inline]
    pub fn to_point(self) -> Point {
        let (x, y) = self.parts();
        Point::new(f64::from(x) / f64::from(Self::ONE), f64::from(y) / f64::from(Self::ONE))
    }
}

/// Evenly spaced headings, each the last one turned a little: a platform's `sin` may differ.
static COMPASS: [Heading; 1024] = {
    // Of a 1,024th of a turn.
    const COS: f64 = 0.999_981_175_282_601_1;
    const SIN: f64 = 0.006_135_884_649_154_475;
    let mut compass = [Heading(0); 1024];
    let mut vector = Point::new(Heading::ONE as f64, 0.0);
    let mut index = 0;
    while index < compass.len() {
        let Point { x, y } = vector;
        compass[index] = Heading::from_parts(x.round() as i32, y.round() as i32);
        vector = Point::new(x * COS - y * SIN, x * SIN + y * COS);
        index += 1;
    }
    compass
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_compass_is_even() {
        for (index, heading) in COMPASS.iter().enumerate() {
            let (sin, cos) = (index as f64 / 1024.0 * std::f64::consts::TAU).sin_cos();
            let point = heading.to_point();
            assert!((point.x - cos).abs() < 1e-4 && (point.y - sin).abs() < 1e-4);
            assert!(heading.is_unit() && heading.veered(index as u64 * 7).is_unit());
        }
    }

    #[test]
    fn vectors_without_a_direction_give_no_heading() {
        for x in [0.0, f64::NAN, f64::INFINITY] {
            assert_eq!(Heading::of(Point::new(x, 0.0)), None);
        }
        assert_eq!(
            Heading::of(Point::new(-1e-300, 0.0)).unwrap().to_point(),
            Point::new(-1.0, 0.0)
        );
    }
}
