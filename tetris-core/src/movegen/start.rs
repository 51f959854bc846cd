use crate::board::Board;
use crate::piece::PIECE_ROWS;
use crate::placement::Placement;
use crate::rules::kick_table::{CORNER_REACH, KickTable};

const KICK: usize = CORNER_REACH as usize;
/// Room for two kicks upwards, and for the piece itself.
const HEADROOM: usize = 2 * KICK + PIECE_ROWS;

/// Where a search starts, and the rows that it covers.
#[derive(Clone, Copy)]
pub(super) struct Start {
    pub from: Placement,
    /// Whether the piece steps down a row from there, on the boards where it can.
    pub steps_down: bool,
    pub sky: Sky,
    /// The rows to search.
    pub rows: usize,
    /// The rows in which a piece can rest.
    pub resting_rows: usize,
    /// A row with every column set.
    pub full_row: u32,
}

/// What a search takes for granted above its rows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sky {
    /// The piece starts so far above the stack that it can get over any column, any way up.
    Open,
    /// The piece fits there, but going there leads nowhere new.
    Empty,
    /// The rows go up to the ceiling.
    None,
}

impl Start {
    /// For boards of `size` whose stacks are at most `height` rows high.
    #[inline(always)]
    pub fn new(
        kicks: &KickTable,
        size: &Board,
        height: usize,
        from: Placement,
        steps_down: bool,
    ) -> Self {
        let needs = kicks.needs[from.piece as usize];
        let ceiling = size.ceiling() as usize;
        let bottom = from.bottom() as usize;
        // A piece that gets to this row reaches every position that a turn into the stack can start from.
        let free = height + usize::from(needs.rows);
        let is_roomy =
            u32::from(needs.cols) <= size.cols() && free.max(bottom) + HEADROOM <= ceiling;
        let (sky, rows) = if !is_roomy {
            (Sky::None, ceiling)
        } else if free + usize::from(steps_down) <= bottom {
            (Sky::Open, height + 1)
        } else {
            (Sky::Empty, free + KICK + 1)
        };
        let resting_rows = ceiling.min(height + 1);
        Self { from, steps_down, sky, rows, resting_rows, full_row: size.full_row() }
    }
}
