//! The search, on one board.

use super::grid::{Grid, MOST_BANDS};
use super::keys::Position;
use super::layout::Single;
use super::moves::Moves;
use super::placements::{Bands, Cursor, FEW_BANDS, Placements};
use super::search::{GENERAL, STANDARD, Search};
use super::spins::BySpin;
use super::start::Start;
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
        search(Job { rules: self, board, from, spins: None })
    }

    #[inline]
    pub(crate) fn moves_from(&self, board: &Board, from: Position) -> Moves {
        let piece = from.at.piece;
        let mut by_spin = None;
        let can_spin = self.spins.counts_corners(piece) || self.spins.counts_immobility(piece);
        let spins = can_spin.then_some((from.spin, &mut by_spin));
        let placements = search(Job { rules: self, board, from: from.at, spins });
        Moves { placements, by_spin }
    }
}

struct Job<'a> {
    rules: &'a Rules,
    board: &'a Board,
    from: Placement,
    /// If the spins are wanted: what the piece has earned so far, and where to put them.
    spins: Option<(Spin, &'a mut Option<Bands<BySpin>>)>,
}

fn search(job: Job) -> Placements {
    let grid = Grid::new(job.board, job.rules.kicks.table());
    // On x86, a bit count and an AND NOT come with AVX2. The few CPUs without take the general code.
    #[cfg(target_arch = "x86_64")]
    if let (Grid::STANDARD, Some(avx2)) = (grid, fearless_simd::Level::new().as_avx2()) {
        return fearless_simd::Simd::vectorize(
            avx2,
            #[inline(always)]
            || job.run::<STANDARD>(Grid::STANDARD),
        );
    }
    #[cfg(not(target_arch = "x86_64"))]
    if grid == Grid::STANDARD {
        return job.run::<STANDARD>(Grid::STANDARD);
    }
    search_any_grid(job, grid)
}

#[inline(never)]
fn search_any_grid(job: Job, grid: Grid) -> Placements {
    job.run::<GENERAL>(grid)
}

impl Job<'_> {
    #[inline(always)]
    fn run<const N: usize>(self, grid: Grid) -> Placements {
        let Self { rules, board, from, spins } = self;
        let start = Start::new(grid, rules.kicks.table(), board, board.stack().len(), from, false);
        let mut search =
            Search { layout: Single, grid, fits: &mut [[0; 4]; N], reached: &mut [[0; 4]; N] };
        search.run(
            &rules.kicks,
            &start,
            #[inline(always)]
            |band| grid.pack(board, band),
        );
        if let Some((so_far, by_spin)) = spins {
            *by_spin = Some(search.by_spin(rules, board, &start, so_far));
        }
        search.placements(&start)
    }
}

impl<const N: usize> Search<'_, Single, N> {
    #[inline(always)]
    fn placements(&self, start: &Start) -> Placements {
        let cursor = |count| Cursor::new(start.from.piece, self.grid(), start.resting_bands, count);
        if start.resting_bands <= FEW_BANDS {
            let (resting, count) = self.resting_words::<FEW_BANDS>(start);
            return Placements { resting: Bands::Few(resting), cursor: cursor(count) };
        }
        let (resting, count) = self.resting_words::<MOST_BANDS>(start);
        Placements { resting: Bands::Many(resting), cursor: cursor(count) }
    }

    #[inline(always)]
    fn resting_words<const BANDS: usize>(&self, start: &Start) -> ([[u64; 4]; BANDS], usize) {
        let mut words = [[0; 4]; BANDS];
        let mut count = 0;
        self.keep_resting(
            start,
            #[inline(always)]
            |band, o, word| {
                words[band][o] = word;
                count += word.count_ones() as usize;
            },
        );
        (words, count)
    }

    #[inline(always)]
    fn by_spin(&self, rules: &Rules, board: &Board, start: &Start, so_far: Spin) -> Bands<BySpin> {
        let mut bands = match start.resting_bands {
            ..=FEW_BANDS => Bands::Few([[[0; 3]; 4]; _]),
            _ => Bands::Many([[[0; 3]; 4]; _]),
        };
        let words = bands.get_mut();
        self.spins(
            rules,
            board,
            start,
            so_far,
            #[inline(always)]
            |band, o, by_spin| {
                for (kept, positions) in words[band][o].iter_mut().zip(by_spin) {
                    *kept |= positions;
                }
            },
        );
        bands
    }
}
