//! The part of the search that turns the piece.

use super::layout::Layout;
use super::search::{STANDARD, Search};
use crate::piece::Orientation::{self, East, North, South, West};
use crate::piece::{Piece, Turn};
use crate::rules::kick_table::{GUIDELINE, KickTable, LEAGUE, MOST_TRIES, Shift};
use crate::rules::{Kicks, Source};

/// One piece's kicks in a preset, as constants.
trait Fixed {
    const TABLE: &KickTable;
    const PIECE: Piece;
}

/// J, L, S and Z kick as T does.
struct Guideline<const IS_I: bool>;
struct League<const IS_I: bool>;

impl<const IS_I: bool> Fixed for Guideline<IS_I> {
    const TABLE: &KickTable = &GUIDELINE;
    const PIECE: Piece = if IS_I { Piece::I } else { Piece::T };
}

impl<const IS_I: bool> Fixed for League<IS_I> {
    const TABLE: &KickTable = &LEAGUE;
    const PIECE: Piece = if IS_I { Piece::I } else { Piece::T };
}

/// One turn's tries as constants, padded to the most that there can be.
const fn fixed_tries<K: Fixed>(to: usize, quarters: usize) -> ([Shift; MOST_TRIES], usize) {
    let from = Orientation::from_quarters(to + quarters);
    let tries = K::TABLE.tries(K::PIECE, from, Orientation::from_quarters(to));
    let mut padded = [(0, 0); _];
    padded.split_at_mut(tries.len()).0.copy_from_slice(tries);
    (padded, tries.len())
}

impl<L: Layout, const N: usize> Search<'_, L, N> {
    /// Given the sets of bands that are `unfinished` and that have `changed`, reaches all the rest.
    #[inline(always)]
    pub fn kick_until_done(
        &mut self,
        kicks: &Kicks,
        piece: Piece,
        mut unfinished: u64,
        changed: u64,
    ) {
        let mut waiting = self.near(changed) & unfinished;
        while let Some(band) = waiting.checked_ilog2() {
            let this = 1 << band;
            let mut has_changed = false;
            while unfinished & this != 0 && self.advance(kicks, piece, band as usize) {
                has_changed = true;
                let is_finished = self.spread_in(band as usize);
                if is_finished {
                    unfinished ^= this;
                }
            }
            if has_changed {
                waiting |= self.near(this) & unfinished;
            }
            waiting &= !this;
        }
    }

    /// A set of bands, and all that one move from them can reach.
    #[inline(always)]
    fn near(&self, mut bands: u64) -> u64 {
        for _ in 0..self.grid().margin() {
            bands |= bands << 1 | bands >> 1;
        }
        bands
    }

    /// Adds what falls or is kicked into a band, and returns whether any of it was new. The two
    /// modern presets get their own machine code, in which each kick is a fixed shift.
    #[inline(always)]
    fn advance(&mut self, kicks: &Kicks, piece: Piece, band: usize) -> bool {
        if const { N == STANDARD } {
            match (&kicks.0, piece) {
                (_, Piece::O) => {}
                (Source::Guideline, Piece::I) => {
                    return self.advance_fixed::<Guideline<true>>(band);
                }
                (Source::Guideline, _) => return self.advance_fixed::<Guideline<false>>(band),
                (Source::League, Piece::I) => return self.advance_fixed::<League<true>>(band),
                (Source::League, _) => return self.advance_fixed::<League<false>>(band),
                _ => {}
            }
        }
        let mut is_new = false;
        for to in [East, West, South, North] {
            let Some(wanted) = self.wanted(band, to as usize) else { continue };
            let mut arrivals = self.layout.splat(0);
            for turn in Turn::ALL {
                let from = to.turned(turn);
                let tries = kicks.table().tries(piece, from, to);
                for attempt in 0..tries.len() {
                    arrivals |= self.kicked(&tries[..=attempt], from, to, band, wanted);
                }
            }
            is_new |= self.arrive(band, to as usize, arrivals, wanted);
        }
        is_new
    }

    /// The positions that fit and have not been reached, if there are any.
    #[inline(always)]
    fn wanted(&self, band: usize, o: usize) -> Option<L::Word> {
        let wanted = self.fits(band, o) ^ self.reached(band, o);
        if L::any(wanted) { Some(wanted) } else { None }
    }

    /// Reaches the `wanted` positions that are `kicked` or fallen into, and returns whether there are any.
    #[inline(always)]
    fn arrive(&mut self, band: usize, o: usize, kicked: L::Word, wanted: L::Word) -> bool {
        let new = (kicked | self.reached_at(band, o, 0, 1)) & wanted;
        self.set_reached(band, o, self.reached(band, o) | new);
        L::any(new)
    }

    /// Those of the `wanted` positions, which fit, that a turn from a reached position arrives at
    /// by the last of `tries`.
    #[inline(always)]
    pub fn kicked(
        &self,
        tries: &[Shift],
        from: Orientation,
        to: Orientation,
        band: usize,
        wanted: L::Word,
    ) -> L::Word {
        let [earlier @ .., (dx, dy)] = tries else { return self.layout.splat(0) };
        let mut arrivals = wanted & self.look(self.reached, band, from as usize, (-dx, -dy));
        if L::any(arrivals) {
            // A turn takes the first try that fits, so a piece with an earlier one never tries this.
            for (x, y) in earlier {
                arrivals &= !self.look(self.fits, band, to as usize, (x - dx, y - dy));
            }
        }
        arrivals
    }

    #[cfg_attr(not(all(target_family = "wasm", debug_assertions)), inline(always))]
    fn advance_fixed<K: Fixed>(&mut self, band: usize) -> bool {
        // Every quarter turn goes from one of these pairs to the other. So the second pair can use
        // what the first has just found, and two turns in a row need only one visit.
        let sideways = self.advance_to::<K, 1>(band) | self.advance_to::<K, 3>(band);
        let flat = self.advance_to::<K, 2>(band) | self.advance_to::<K, 0>(band);
        sideways | flat
    }

    #[inline(always)]
    fn advance_to<K: Fixed, const TO: usize>(&mut self, band: usize) -> bool {
        let Some(wanted) = self.wanted(band, TO) else { return false };
        let kicked = self.kicked_fixed::<K, TO, 1>(band)
            | self.kicked_fixed::<K, TO, 2>(band)
            | self.kicked_fixed::<K, TO, 3>(band);
        self.arrive(band, TO, kicked, wanted)
    }

    /// [`Self::kicked`] for all the tries of the turn from `QUARTERS` further clockwise. Each `if` is
    /// settled before any code is made.
    #[inline(always)]
    fn kicked_fixed<K: Fixed, const TO: usize, const QUARTERS: usize>(
        &self,
        band: usize,
    ) -> L::Word {
        let tries = const { fixed_tries::<K>(TO, QUARTERS).0 };
        let mut all = self.layout.splat(0);
        unroll!(const LAST in [0, 1, 2, 3, 4, 5] {
            if const { LAST < fixed_tries::<K>(TO, QUARTERS).1 } {
                let (dx, dy) = tries[LAST];
                let mut arrivals = self.look_fixed(self.reached, band, (TO + QUARTERS) % 4, (-dx, -dy));
                unroll!(const EARLIER in [0, 1, 2, 3, 4] {
                    if const { EARLIER < LAST } {
                        let (x, y) = tries[EARLIER];
                        arrivals &= !self.look_fixed(self.fits, band, TO, (x - dx, y - dy));
                    }
                });
                all |= arrivals;
            }
        });
        all
    }
}
