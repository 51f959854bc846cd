use crate::Point;

/// Totals over the others of an animal's own species within a radius: see [`Turn::herd`](crate::Turn::herd).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Herd {
    /// How many they are.
    pub count: usize,
    /// The sum of the ways to them. Over the count, it is the way to their centre.
    pub offsets: Point,
    /// The sum of their headings.
    pub headings: Point,
}
