//! The limits that more than one check needs. Within them no arithmetic overflows, and memory is bounded.

/// The most animals that can live at once.
pub const MAX_ANIMALS: u32 = 20_000_000;
pub(crate) const MAX_SPECIES: usize = 32;
/// The animals' boxes may add up to this many times the world's area. Pairs grow as its square.
pub(crate) const MAX_COVER: f64 = 2.0;
pub(super) const MAX_SIDE: f64 = 1e6;
/// Of a box, a patch or a pond: a hundred steps of fixed point.
pub(super) const MIN_SIZE: f64 = 0.1;
pub(super) const MAX_SIZE: f64 = 250.0;
/// The longest stride. It is under half a box, so that two animals touch before their centres can cross.
pub(super) const STRIDE_IN_SIZES: f64 = 0.45;
pub(super) const MAX_SECONDS: f64 = 1e9;
pub(super) const MAX_TICKS_PER_SECOND: f64 = 1000.0;
pub(super) const MAX_ENERGY: f64 = 10_000.0;
/// Of a bite or of regrowth, in shares a second.
pub(super) const MAX_RATE: f64 = 1000.0;
