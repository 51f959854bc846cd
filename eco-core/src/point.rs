//! Places, directions and areas as users see them: floats in world units.

use std::f64::consts::TAU;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

/// A place or a direction, in world units. The origin is the top left corner, and y grows downwards.
///
/// Its arithmetic gives the same bits on every machine.
///
/// ```
/// use eco_core::Point;
///
/// let offset = Point::new(4.0, 6.0) - Point::new(1.0, 2.0);
/// assert_eq!(offset.length(), 5.0);
/// assert_eq!(offset.unit() * 10.0, Point::new(6.0, 8.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// Distance from the left edge.
    pub x: f64,
    /// Distance from the top edge.
    pub y: f64,
}

impl Point {
    /// The origin, or no direction.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// The point at `x`, `y`.
    #[inline]
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The scalar product. A vector's product with itself is its length squared.
    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// Its distance from the origin.
    #[inline]
    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The same direction with a length of 1. Zero stays zero.
    #[inline]
    pub fn unit(self) -> Self {
        let length = self.length();
        if length > 0.0 { self / length } else { Self::ZERO }
    }

    /// This vector turned clockwise on the screen, from x towards y.
    ///
    /// Use it in place of `f64::sin` and `cos`, whose last bits differ between machines.
    pub fn rotated(self, radians: f64) -> Self {
        let angle = radians - TAU * (radians / TAU).round();
        // Taylor's series, whose terms are the powers of a quarter turn times angle^n / n!.
        let mut term = self;
        let mut sum = self;
        for n in 1..=28 {
            term = Self::new(-term.y, term.x) * (angle / f64::from(n));
            sum += term;
        }
        sum
    }

    pub(crate) fn is_finite(self) -> bool {
        self.x.is_finite() & self.y.is_finite()
    }
}

impl Add for Point {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Point {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Div<f64> for Point {
    type Output = Self;

    #[inline]
    fn div(self, divisor: f64) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

impl AddAssign for Point {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Point {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Sum for Point {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        points.fold(Self::ZERO, Add::add)
    }
}

/// An upright rectangle, edges included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rect {
    /// The top left corner.
    pub min: Point,
    /// The bottom right corner.
    pub max: Point,
}

impl Rect {
    /// The square that reaches `radius` from `centre` in each direction.
    pub fn around(centre: Point, radius: f64) -> Self {
        let corner = Point::new(radius, radius);
        Self { min: centre - corner, max: centre + corner }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rotation_agrees_with_the_sine_and_cosine() {
        for step in -300..300 {
            let angle = f64::from(step) * 0.0731;
            let expected = Point::new(angle.cos(), angle.sin()) * 2.0;
            assert!((Point::new(2.0, 0.0).rotated(angle) - expected).length() < 1e-13);
        }
    }
}
