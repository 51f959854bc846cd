//! Kicks as people write and change them.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::kick_table::{self, BOX_REACH, KickTable, MOST_TRIES, Shift};
use crate::board::Board;
use crate::error::Error;
use crate::piece::{Orientation, Piece, Turn};
use crate::placement::Placement;

/// The usual names of the orientations, from north.
const STATES: [char; 4] = ['0', 'R', '2', 'L'];

/// The pieces that have kicks, in the order in which a table's name lists them.
const KICKING: [Piece; 6] = [Piece::I, Piece::J, Piece::L, Piece::S, Piece::T, Piece::Z];

/// The shifts that each turn of each piece tries. The piece turns in its box and takes the first
/// shift that fits. An O turns on the spot.
///
/// ```
/// use tetris_core::Orientation::{North, South};
/// use tetris_core::{Piece, Rules};
///
/// // Give a T one half turn, which may lift it by a row.
/// let mut rules = Rules::default();
/// rules.kicks.set(Piece::T, North, South, &[(0, 0), (0, 1)])?;
/// assert!(rules.has_half_turns());
/// assert!(rules.kicks.set(Piece::T, North, South, &[(3, 0)]).is_err());
/// # Ok::<(), tetris_core::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Tables", try_from = "Tables")]
pub struct Kicks(Source);

#[derive(Clone, Eq)]
enum Source {
    Preset(&'static KickTable),
    /// Never equal to a preset's, so that comparing with one is quick.
    Own(Arc<KickTable>),
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Preset(one), Self::Preset(other)) => std::ptr::eq(*one, *other),
            (Self::Own(one), Self::Own(other)) => one == other,
            _ => false,
        }
    }
}

/// Kicks as they are typed and stored: by the pieces' letters, and then by a turn such as `0-R`.
pub(super) type Tables = BTreeMap<String, BTreeMap<String, Vec<Vec<i64>>>>;

impl Kicks {
    pub(super) const GUIDELINE: Self = Self(Source::Preset(&kick_table::GUIDELINE));
    pub(super) const LEAGUE: Self = Self(Source::Preset(&kick_table::LEAGUE));
    pub(super) const CLASSIC: Self = Self(Source::Preset(&kick_table::CLASSIC));

    /// The shifts that a turn tries, as `(x, y)` with y up. There are none if it cannot be made.
    pub fn get(&self, piece: Piece, from: Orientation, to: Orientation) -> Vec<(i8, i8)> {
        self.table().shifts(piece, from, to)
    }

    /// Replaces a turn's shifts with up to six different ones, each within two cells.
    pub fn set(
        &mut self,
        piece: Piece,
        from: Orientation,
        to: Orientation,
        shifts: &[(i8, i8)],
    ) -> Result<(), Error> {
        let shifts = shifts.iter().map(|&(x, y)| vec![x.into(), y.into()]).collect();
        let turns = BTreeMap::from([(turn_name(from, to), shifts)]);
        *self = Self::edited(self.table(), &Tables::from([(piece.to_string(), turns)]))?;
        Ok(())
    }

    #[inline]
    pub(crate) fn table(&self) -> &KickTable {
        match &self.0 {
            Source::Preset(table) => table,
            Source::Own(table) => table,
        }
    }

    /// Where a turn ends, and which try took it there.
    #[inline(always)]
    pub(crate) fn turn(
        &self,
        board: &Board,
        at: Placement,
        turn: Turn,
    ) -> Option<(Placement, usize)> {
        let orientation = at.orientation.turned(turn);
        let turned = at.facing(orientation);
        let tries = self.table().tries(at.piece, at.orientation, orientation);
        for (attempt, &(dx, dy)) in tries.iter().enumerate() {
            let to = turned.shifted(dx, dy);
            if board.fits(to) {
                return Some((to, attempt));
            }
        }
        None
    }

    /// `base`, with each turn that `tables` names replaced.
    pub(super) fn edited(base: &KickTable, tables: &Tables) -> Result<Self, Error> {
        let mut table = base.clone();
        let mut given = Vec::new();
        for (letters, turns) in tables {
            let pieces = pieces_of(letters).map_err(|cause| refuse(letters, cause))?;
            for (name, shifts) in turns {
                let key = format!("{letters}.{name}");
                let (from, to) = turn_of(name).map_err(|cause| refuse(&key, cause))?;
                let shifts = shifts_of(shifts).map_err(|cause| refuse(&key, cause))?;
                for &piece in &pieces {
                    if given.contains(&(piece, from, to)) {
                        return Err(refuse(&key, format!("this turn of {piece} is given twice")));
                    }
                    given.push((piece, from, to));
                    table.set(piece, from, to, &shifts);
                }
            }
        }
        let mut table = table.finished();
        table.find_likeness();
        let presets = [Self::GUIDELINE, Self::LEAGUE, Self::CLASSIC];
        let preset = presets.into_iter().find(|preset| preset.table().has_same_turns(&table));
        Ok(preset.unwrap_or_else(|| Self(Source::Own(Arc::new(table)))))
    }

    /// Each group of pieces that kick alike, with all twelve of its turns.
    pub(super) fn groups(&self) -> Vec<(String, Vec<NamedTurn>)> {
        let mut groups: Vec<(String, Vec<NamedTurn>)> = Vec::new();
        for piece in KICKING {
            let mut turns = Vec::new();
            for turn in Turn::ALL {
                for from in Orientation::ALL {
                    let to = from.turned(turn);
                    turns.push((turn_name(from, to), self.get(piece, from, to)));
                }
            }
            match groups.iter_mut().find(|group| group.1 == turns) {
                Some((letters, _)) => letters.push(piece.letter()),
                None => groups.push((piece.to_string(), turns)),
            }
        }
        groups
    }
}

type NamedTurn = (String, Vec<Shift>);

fn refuse(key: &str, cause: String) -> Error {
    Error::Rules(format!("kicks.{key}: {cause}"))
}

fn turn_name(from: Orientation, to: Orientation) -> String {
    format!("{}-{}", STATES[from as usize], STATES[to as usize])
}

fn pieces_of(letters: &str) -> Result<Vec<Piece>, String> {
    match Piece::parse_queue(letters) {
        Ok(pieces) if pieces.contains(&Piece::O) => {
            Err("an O turns on the spot, with no kicks".into())
        }
        Ok(pieces) if !pieces.is_empty() => Ok(pieces),
        _ => Err("name a table by the letters of its pieces, such as JLSTZ".into()),
    }
}

fn turn_of(name: &str) -> Result<(Orientation, Orientation), String> {
    for from in Orientation::ALL {
        for to in Turn::ALL.map(|turn| from.turned(turn)) {
            if turn_name(from, to).eq_ignore_ascii_case(name) {
                return Ok((from, to));
            }
        }
    }
    Err("name a turn by two different states out of 0, R, 2 and L, such as 0-R".into())
}

fn shifts_of(given: &[Vec<i64>]) -> Result<Vec<Shift>, String> {
    if given.len() > MOST_TRIES {
        return Err(format!("a turn may try {MOST_TRIES} shifts, not {}", given.len()));
    }
    let reach = -i64::from(BOX_REACH)..=i64::from(BOX_REACH);
    let mut shifts = Vec::new();
    for shift in given {
        let [x, y] = shift[..] else { return Err(format!("{shift:?} is not a shift [x, y]")) };
        if !reach.contains(&x) || !reach.contains(&y) {
            return Err(format!("[{x}, {y}] goes further than {BOX_REACH} cells"));
        }
        let shift = (x as i8, y as i8);
        if shifts.contains(&shift) {
            return Err(format!("[{x}, {y}] comes twice, and the second could never be taken"));
        }
        shifts.push(shift);
    }
    Ok(shifts)
}

impl From<Kicks> for Tables {
    fn from(kicks: Kicks) -> Self {
        let mut tables = Self::new();
        for (letters, turns) in kicks.groups() {
            let table = tables.entry(letters).or_default();
            for (name, shifts) in turns {
                table.insert(name, shifts.iter().map(|&(x, y)| vec![x.into(), y.into()]).collect());
            }
        }
        tables
    }
}

impl TryFrom<Tables> for Kicks {
    type Error = Error;

    fn try_from(tables: Tables) -> Result<Self, Error> {
        Self::edited(&kick_table::NO_TURNS, &tables)
    }
}

impl fmt::Debug for Kicks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.groups()).finish()
    }
}
