use super::grid::Grid;
use crate::board::Board;
use crate::piece::PIECE_ROWS;
use crate::placement::Placement;
use crate::rules::kick_table::{CORNER_REACH, KickTable};

/// A turn into the stack starts no more than this many rows above it.
const KICK_ROOM: usize = 2;
/// What three turns can climb, and the piece itself.
const HEADROOM: usize = 3 * CORNER_REACH as usize + PIECE_ROWS;

/// Where a search starts, and the bands that it covers.
#[derive(Clone, Copy)]
pub(super) struct Start {
    pub from: Placement,
    /// Whether the piece steps down a row from there, on the boards where it can.
    pub steps_down: bool,
    /// Whether the piece starts so far above the stack that it can get over any column, any way up.
    /// The search then skips the empty rows, and starts with every straight drop.
    pub open_sky: bool,
    /// The bands to search.
    pub bands: usize,
    /// The bands in which a piece can rest.
    pub resting_bands: usize,
    /// A row with every column set.
    pub full_row: u32,
    pub ceiling: usize,
}

impl Start {
    /// For boards of `size` whose stacks are at most `height` rows high.
    #[inline(always)]
    pub fn new(
        grid: Grid,
        kicks: &KickTable,
        size: &Board,
        height: usize,
        from: Placement,
        steps_down: bool,
    ) -> Self {
        let sky = kicks.sky[from.piece as usize];
        let ceiling = size.ceiling() as usize;
        let bottom = from.bottom() as usize;
        let open_sky = height + KICK_ROOM + usize::from(sky.sink) + usize::from(steps_down)
            <= bottom
            && bottom + HEADROOM <= ceiling
            && u32::from(sky.cols) <= size.cols();
        let resting_bands = height.min(ceiling - 1) / grid.rows + 1;
        let bands = if open_sky { resting_bands } else { ceiling.div_ceil(grid.rows) };
        Self {
            from,
            steps_down,
            open_sky,
            bands,
            resting_bands,
            full_row: size.full_row(),
            ceiling,
        }
    }

    /// The cells of a band that are on the board.
    #[inline(always)]
    pub fn cells(&self, grid: Grid, band: usize) -> u64 {
        grid.repeated(self.full_row) & grid.below(band, self.ceiling)
    }
}
