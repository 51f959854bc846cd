use fearless_simd::prelude::*;

use crate::geometry::STEPS_PER_UNIT;
use crate::space::Space;

/// A behaviour's radius. It is tested in single precision, which is the same on every machine.
pub(super) struct Circle {
    /// In fixed point.
    pub radius: i32,
    /// The least offset and the span of offsets on each axis, where the circle alone is not enough.
    bounds: Option<[(i32, u32); 2]>,
}

impl Circle {
    /// From this radius on, rounding could let in an offset that is longer than it.
    const INEXACT_FROM: i32 = 1 << 22;

    #[inline(always)]
    pub fn new(space: Space, units: f64) -> Self {
        let radius = (units * STEPS_PER_UNIT + 0.5) as i32;
        // One that goes half round a world that wraps would meet an animal twice.
        let is_large = radius >= Self::INEXACT_FROM.min(space.longest_unique_way());
        Self { radius, bounds: is_large.then(|| [space.x.window(radius), space.y.window(radius)]) }
    }

    #[inline(always)]
    pub fn holds<S: Simd>(&self, dx: S::i32s, dy: S::i32s) -> S::mask32s {
        let across: S::f32s = dx.to_float();
        let down: S::f32s = dy.to_float();
        let inside =
            (across * across + down * down).simd_le(self.radius as f32 * self.radius as f32);
        let Some([(left, width), (top, height)]) = self.bounds else { return inside };
        // Seen as unsigned, what is below the least is huge, so one comparison tests both ends.
        inside
            & (dx - left).cast_unsigned().simd_le(width)
            & (dy - top).cast_unsigned().simd_le(height)
    }
}
