//! The search, on one board.

use fearless_simd::{Level, Simd, dispatch, u64x4};

use super::keys::Position;
use super::layout::{Layout, OneBoard};
use super::moves::Moves;
use super::placements::{Cursor, FEW_WORDS, MOST_WORDS, Packed, Placements};
use super::rows::{PADDED_ROWS, Row};
use super::search::{Cells, Search};
use super::stacked::{MOST_TIERS, Stacked, TIER_ROWS, can_stack, is_worthwhile};
use super::start::{Sky, Start};
use crate::board::Board;
use crate::piece::Piece;
use crate::placement::Placement;
use crate::rules::{Preset, Rules};
use crate::spin::Spin;

/// These follow the guideline rules. [`Rules`] has the same for any.
impl Board {
    /// Every place where `piece` can come to rest, from its [spawn](Self::spawn), by any shifts,
    /// soft drops and turns. There are none if the spawn is blocked.
    ///
    /// This is what other move generators and [`perft`](crate::perft()) count. A bot that plays a
    /// [`Game`](crate::Game) wants [`Self::playable`], which differs when the stack nears the top.
    #[inline]
    pub fn placements(&self, piece: Piece) -> Placements {
        Preset::Guideline.rules().placements_from(self, self.spawn(piece))
    }

    /// Exactly the placements that a game with this board accepts for a new `piece`. That piece has
    /// stepped down to its [start](Self::start), from where it may not get over a tall stack.
    ///
    /// ```
    /// use tetris_core::{Field, Piece};
    ///
    /// let tower: Field = [".......X.."; 20].join("/").parse()?;
    /// let board = tower.board(20)?;
    /// assert_eq!(board.placements(Piece::O).count(), 9);
    /// assert_eq!(board.playable(Piece::O).count(), 6);
    /// # Ok::<(), tetris_core::Error>(())
    /// ```
    #[inline]
    pub fn playable(&self, piece: Piece) -> Placements {
        Preset::Guideline.rules().playable(self, piece)
    }

    /// The best spin that one of this board's [placements](Self::placements) can score.
    pub fn spin(&self, placement: Placement) -> Spin {
        self.best_spin(Some(self.spawn(placement.piece)), placement)
    }

    /// The spin that a game gives one of this board's [playable](Self::playable) placements.
    pub fn playable_spin(&self, placement: Placement) -> Spin {
        self.best_spin(self.start(placement.piece), placement)
    }

    fn best_spin(&self, from: Option<Placement>, to: Placement) -> Spin {
        let rules = Preset::Guideline.rules();
        let Some(at) = from.filter(|_| rules.spins.is_possible(self, to)) else {
            return Spin::None;
        };
        let moves = rules.moves_from(self, Position { at, spin: Spin::None });
        moves.spins_of(to).best().unwrap_or_default()
    }
}

impl Rules {
    /// [`Board::placements`], under these rules.
    #[inline]
    pub fn placements(&self, board: &Board, piece: Piece) -> Placements {
        self.placements_from(board, self.spawn(board, piece))
    }

    /// [`Board::playable`], under these rules.
    #[inline]
    pub fn playable(&self, board: &Board, piece: Piece) -> Placements {
        match self.start(board, piece) {
            Some(start) => self.placements_from(board, start),
            None => Placements::none(),
        }
    }

    /// Exactly the placements that a game with this board accepts for a new `piece`, each with its
    /// spins. There are none if the spawn is blocked.
    ///
    /// ```
    /// use tetris_core::{Field, Piece, Preset, Spin};
    ///
    /// let board = "XXXX..XXXX/XXX..XXXXX".parse::<Field>()?.board(20)?;
    /// let spins = |preset: Preset| {
    ///     preset.rules().moves(&board, Piece::S).filter(|it| it.spin == Spin::Mini).count()
    /// };
    /// assert_eq!((spins(Preset::Guideline), spins(Preset::League)), (0, 1));
    /// # Ok::<(), tetris_core::Error>(())
    /// ```
    #[inline]
    pub fn moves(&self, board: &Board, piece: Piece) -> Moves {
        match self.start(board, piece) {
            Some(at) => self.moves_from(board, Position { at, spin: Spin::None }),
            None => Moves::none(),
        }
    }

    /// `from` must be on the board.
    #[inline]
    pub(crate) fn placements_from(&self, board: &Board, from: Placement) -> Placements {
        search(Level::new(), self, board, from, None)
    }

    #[inline]
    pub(crate) fn moves_from(&self, board: &Board, from: Position) -> Moves {
        let piece = from.at.piece;
        let mut wanted = SpinJob { so_far: from.spin, by_spin: None };
        let can_spin = self.spins.counts_corners(piece) || self.spins.counts_immobility(piece);
        let spins = can_spin.then_some(&mut wanted);
        let placements = search(Level::new(), self, board, from.at, spins);
        Moves { placements, by_spin: wanted.by_spin }
    }
}

/// What a search needs to find spins too, and where it puts them.
pub(super) struct SpinJob {
    /// What the piece has earned at its start.
    pub so_far: Spin,
    pub by_spin: Option<[Packed; 3]>,
}

/// The arguments are not a struct, so that they stay in registers.
pub(super) fn search(
    level: Level,
    rules: &Rules,
    board: &Board,
    from: Placement,
    spins: Option<&mut SpinJob>,
) -> Placements {
    dispatch!(level, simd => Job { rules, board, from, spins }.run(simd))
}

struct Job<'a> {
    rules: &'a Rules,
    board: &'a Board,
    from: Placement,
    spins: Option<&'a mut SpinJob>,
}

impl Job<'_> {
    #[inline(always)]
    fn start(&self) -> Start {
        Start::new(self.rules.kicks.table(), self.board, self.board.stack().len(), self.from, false)
    }

    /// The rarer ways are functions of their own, so that the usual one keeps a small stack frame.
    #[inline(always)]
    #[expect(
        clippy::collapsible_if,
        reason = "only a constant on its own keeps code from being made"
    )]
    fn run<S: Simd>(self, simd: S) -> Placements {
        if const { is_worthwhile::<S>() } {
            if can_stack(self.board, self.rules.kicks.table()) {
                let start = self.start();
                if start.sky != Sky::Open {
                    return self.out_of_line(simd);
                }
                if start.rows <= TIER_ROWS {
                    return self.in_one_tier(simd, &start);
                }
            }
        }
        self.row_by_row()
    }

    #[inline(always)]
    fn in_one_tier<S: Simd>(self, simd: S, start: &Start) -> Placements {
        let layout = Stacked(simd);
        let sky = layout.repeated(start.full_row);
        let filled = layout.filled(self.board, 0);
        let cells = StackedCells {
            empty: [sky ^ filled, sky],
            uncovered: [sky ^ layout.covered(filled), sky],
        };
        self.search::<_, 3>(layout, start, &cells)
    }

    #[inline(never)]
    fn out_of_line<S: Simd>(self, simd: S) -> Placements {
        simd.vectorize(
            #[inline(always)]
            || self.near_the_top(simd),
        )
    }

    #[inline(always)]
    fn near_the_top<S: Simd>(self, simd: S) -> Placements {
        let start = &self.start();
        let layout = Stacked(simd);
        let ceiling = self.board.ceiling() as usize;
        let mut empty = [layout.repeated(0); MOST_TIERS + 1];
        for (tier, empty) in empty[..ceiling.div_ceil(TIER_ROWS)].iter_mut().enumerate() {
            *empty = layout.repeated(start.full_row) ^ layout.filled(self.board, tier);
            if ceiling < (tier + 1) * TIER_ROWS {
                *empty &= layout.below(tier, ceiling);
            }
        }
        self.search::<_, { MOST_TIERS + 2 }>(
            layout,
            start,
            &StackedCells { empty, uncovered: empty },
        )
    }

    #[inline(never)]
    fn row_by_row(self) -> Placements {
        let start = &self.start();
        let board = self.board;
        self.search::<_, PADDED_ROWS>(Row, start, board)
    }

    /// `N` is the most tiers that it can need, with the margins.
    #[inline(always)]
    fn search<L: OneBoard, const N: usize>(
        self,
        layout: L,
        start: &Start,
        cells: &impl Cells<L>,
    ) -> Placements {
        let blank = [layout.repeated(0); 4];
        let mut search = Search { layout, fits: &mut [blank; N], reached: &mut [blank; N] };
        search.run(self.rules.kicks.table(), start, cells);

        let words = (Search::<L, N>::tiers(start.resting_rows) * L::ROWS).div_ceil(L::PACKING.rows);
        if let Some(SpinJob { so_far, by_spin }) = self.spins {
            let sets = by_spin.insert([Packed::new(words), Packed::new(words), Packed::new(words)]);
            search.keep_spins(self.rules, start, cells, *so_far, #[inline(always)] |tier, o, by_spin| {
                unroll!(spin in [0, 1, 2] { layout.pack(tier, by_spin[spin], sets[spin].get_mut(o)) });
            });
        }
        let cursor = |count| Cursor::new(start.from.piece, L::PACKING, start.resting_rows, count);
        if words <= FEW_WORDS {
            let (resting, count) = search.pack_resting::<FEW_WORDS>(start);
            return Placements { resting: Packed::Few(resting), cursor: cursor(count) };
        }
        let (resting, count) = search.pack_resting::<MOST_WORDS>(start);
        Placements { resting: Packed::Many(resting), cursor: cursor(count) }
    }
}

impl<L: OneBoard, const N: usize> Search<'_, L, N> {
    /// The resting positions, and their number.
    #[inline(always)]
    fn pack_resting<const WORDS: usize>(&self, start: &Start) -> ([[u64; WORDS]; 4], usize) {
        let mut sets = [[0; WORDS]; 4];
        let mut count = 0;
        self.keep_resting(
            start,
            #[inline(always)]
            |tier, o, word| {
                self.layout.pack(tier, word, &mut sets[o]);
                count += self.layout.count(word);
            },
        );
        (sets, count)
    }
}

struct StackedCells<S: Simd, const TIERS: usize> {
    empty: [u64x4<S>; TIERS],
    uncovered: [u64x4<S>; TIERS],
}

impl<S: Simd, const TIERS: usize> Cells<Stacked<S>> for StackedCells<S, TIERS> {
    #[inline(always)]
    fn empty(&self, tier: usize) -> u64x4<S> {
        self.empty[tier]
    }

    #[inline(always)]
    fn uncovered(&self, tier: usize) -> u64x4<S> {
        self.uncovered[tier]
    }
}

impl Cells<Row> for Board {
    #[inline(always)]
    fn empty(&self, y: usize) -> u32 {
        if y < self.ceiling() as usize { self.all_rows()[y] ^ self.full_row() } else { 0 }
    }
}
