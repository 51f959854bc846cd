use std::ops::RangeInclusive;

/// Why a config, a snapshot or a board was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message explains its fields")]
pub enum Error {
    #[error("{name} must be from {min} to {max}, not {value}")]
    OutOfRange { name: &'static str, value: u64, min: u64, max: u64 },
    #[error("{0:?} is not a piece: use I, O, T, S, Z, J or L")]
    UnknownPiece(char),
    #[error("{0:?} is not a cell: use . or _ for empty, a piece's letter, or X or # for grey")]
    UnknownCell(char),
    #[error("{0:?} is not a goal: use endless, marathon, sprint, ultra or dig")]
    UnknownGoal(String),
    #[error("{0:?} is not a rule set: use guideline, league or classic")]
    UnknownPreset(String),
    #[error("{0}")]
    Rules(String),
    #[error("row {row} from the floor has a cell outside the board's {cols} columns")]
    RowBits { row: usize, cols: u32 },
    #[error("row {row} from the top has {found} cells, but the board has {cols} columns")]
    RowWidth { row: usize, found: usize, cols: usize },
    #[error("the board has {found} columns, but {needed} are needed")]
    BoardWidth { found: u32, needed: u32 },
    #[error("the stack reaches {height} rows, but only {max} fit")]
    TooTall { height: u32, max: u32 },
    #[error("the fumen cannot be read: {0}")]
    Fumen(&'static str),
    #[error("no game can be in this state: {0}")]
    Impossible(&'static str),
}

pub(crate) fn check_range(
    name: &'static str,
    value: impl TryInto<u64>,
    range: RangeInclusive<u32>,
) -> Result<(), Error> {
    let value = value.try_into().unwrap_or(u64::MAX);
    let min = u64::from(*range.start());
    let max = u64::from(*range.end());
    if (min..=max).contains(&value) {
        Ok(())
    } else {
        Err(Error::OutOfRange { name, value, min, max })
    }
}

pub(crate) fn check_each(
    name: &'static str,
    values: &[u32],
    range: RangeInclusive<u32>,
) -> Result<(), Error> {
    values.iter().try_for_each(|&value| check_range(name, value, range.clone()))
}

/// Refuses a stored state unless something `holds` that is true of every real game.
pub(crate) fn possible(holds: bool, otherwise: &'static str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Impossible(otherwise)) }
}
