//! SRS the slow and obvious way, sharing no table with the engine: shapes turn inside their boxes,
//! with the usual table of kicks.

use std::collections::{BTreeMap, BTreeSet};

use tetris_core::{Board, Piece, Spin};

pub type Cells = [(i32, i32); 4];

/// Clockwise from states 0, R, 2 and L. A turn back uses the negatives.
const KICKS: [[(i32, i32); 5]; 4] = [
    [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
];
const I_KICKS: [[(i32, i32); 5]; 4] = [
    [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
    [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
];

/// A piece's box, by its lower left corner.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Boxed {
    piece: Piece,
    state: usize,
    x: i32,
    y: i32,
}

fn shape(piece: Piece) -> (i32, Cells) {
    match piece {
        Piece::I => (4, [(0, 2), (1, 2), (2, 2), (3, 2)]),
        Piece::O => (2, [(0, 0), (1, 0), (0, 1), (1, 1)]),
        Piece::T => (3, [(0, 1), (1, 1), (2, 1), (1, 2)]),
        Piece::S => (3, [(0, 1), (1, 1), (1, 2), (2, 2)]),
        Piece::Z => (3, [(1, 1), (2, 1), (0, 2), (1, 2)]),
        Piece::J => (3, [(0, 1), (1, 1), (2, 1), (0, 2)]),
        Piece::L => (3, [(0, 1), (1, 1), (2, 1), (2, 2)]),
    }
}

impl Boxed {
    pub fn spawn(board: &Board, piece: Piece) -> Self {
        let (size, cells) = shape(piece);
        Self {
            piece,
            state: 0,
            x: (board.cols() as i32 - size) / 2,
            y: board.rows() as i32 - cells[0].1,
        }
    }

    /// The box of a piece in `state` that covers `cells`, which are sorted.
    pub fn covering(piece: Piece, state: usize, cells: Cells) -> Self {
        let corner = Self { piece, state, x: 0, y: 0 }.cells()[0];
        Self { piece, state, x: cells[0].0 - corner.0, y: cells[0].1 - corner.1 }
    }

    pub fn cells(self) -> Cells {
        let (size, cells) = shape(self.piece);
        let turned = |cell| (0..self.state).fold(cell, |(x, y), _| (y, size - 1 - x));
        let mut cells = cells.map(turned).map(|(x, y)| (self.x + x, self.y + y));
        cells.sort();
        cells
    }

    fn moved(self, board: &Board, dx: i32, dy: i32) -> Option<Self> {
        let to = Self { x: self.x + dx, y: self.y + dy, ..self };
        to.cells().iter().all(|&(x, y)| !board.is_filled(x, y)).then_some(to)
    }

    pub fn turned(self, board: &Board, clockwise: bool) -> Option<(Self, Spin)> {
        let state = (self.state + if clockwise { 1 } else { 3 }) % 4;
        let table = if self.piece == Piece::I { I_KICKS } else { KICKS };
        let kicks = if clockwise { table[self.state] } else { table[state].map(|(x, y)| (-x, -y)) };
        kicks.iter().enumerate().find_map(|(kick, &(dx, dy))| {
            let to = Self { state, ..self }.moved(board, dx, dy)?;
            Some((to, to.spin(board, kick)))
        })
    }

    fn spin(self, board: &Board, kick: usize) -> Spin {
        let filled = |corners: &[(i32, i32)]| {
            corners.iter().filter(|(x, y)| board.is_filled(self.x + x, self.y + y)).count()
        };
        let front =
            [[(0, 2), (2, 2)], [(2, 0), (2, 2)], [(0, 0), (2, 0)], [(0, 0), (0, 2)]][self.state];
        match (self.piece, filled(&[(0, 0), (0, 2), (2, 0), (2, 2)])) {
            (Piece::T, 3..) if filled(&front) == 2 || kick == 4 => Spin::Full,
            (Piece::T, 3..) => Spin::Mini,
            _ => Spin::None,
        }
    }

    /// Each set of cells that single moves lead to and that cannot fall, with the spins of those moves.
    pub fn placements(self, board: &Board) -> BTreeMap<Cells, BTreeSet<Spin>> {
        let mut found: BTreeMap<Cells, BTreeSet<Spin>> = BTreeMap::new();
        let mut seen = BTreeSet::new();
        let mut todo = Vec::from_iter(self.moved(board, 0, 0).map(|at| (at, Spin::None)));
        while let Some((at, spin)) = todo.pop() {
            if !seen.insert((at, spin)) {
                continue;
            }
            if at.moved(board, 0, -1).is_none() {
                found.entry(at.cells()).or_default().insert(spin);
            }
            let shifts = [(-1, 0), (1, 0), (0, -1)].map(|(dx, dy)| at.moved(board, dx, dy));
            todo.extend(shifts.into_iter().flatten().map(|to| (to, Spin::None)));
            todo.extend(
                [true, false].into_iter().filter_map(|clockwise| at.turned(board, clockwise)),
            );
        }
        found
    }
}
