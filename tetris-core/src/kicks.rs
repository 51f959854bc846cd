//! The Super Rotation System, in its offset form: a piece turns about its centre cell, and each
//! kick is the old orientation's offset minus the new one's. For I and O, the first kick puts the
//! piece back in its box.

use crate::piece::{Orientation, Piece};

/// How many shifts a turn tries.
pub(crate) const KICKS: usize = 5;

/// An `(x, y)` for each orientation, from north, and each try.
type Offsets = [[(i8, i8); KICKS]; 4];

const JLSTZ: Offsets = [
    [(0, 0); KICKS],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0); KICKS],
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
];
const I: Offsets = [
    [(0, 0), (-1, 0), (2, 0), (-1, 0), (2, 0)],
    [(-1, 0), (0, 0), (0, 0), (0, 1), (0, -2)],
    [(-1, 1), (1, 1), (-2, 1), (1, 0), (-2, 0)],
    [(0, 1), (0, 1), (0, 1), (0, -1), (0, 2)],
];
const O: Offsets = [[(0, 0); KICKS], [(0, -1); KICKS], [(-1, -1); KICKS], [(-1, 0); KICKS]];

/// How far the centre moves in a turn's `attempt`th try: at most two cells each way.
#[inline(always)]
pub(crate) const fn kick(
    piece: Piece,
    from: Orientation,
    to: Orientation,
    attempt: usize,
) -> (i8, i8) {
    let offsets = match piece {
        Piece::I => &I,
        Piece::O => &O,
        _ => &JLSTZ,
    };
    let old = offsets[from as usize][attempt];
    let new = offsets[to as usize][attempt];
    (old.0 - new.0, old.1 - new.1)
}
