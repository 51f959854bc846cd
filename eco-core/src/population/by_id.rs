//! A value for each id of a list, in a table that an id indexes. Ids are given out in order, so those
//! of the living mostly lie close together.

/// The table has a row for every id from the lowest to the highest, up to this many for each animal.
const MAX_IDS_AN_ANIMAL: u64 = 32;

pub(crate) struct ById<T> {
    lowest: u64,
    /// The last stands for all ids outside the table.
    values: Vec<T>,
}

impl<T: Copy + PartialEq> ById<T> {
    /// Other ids get `absent`. It gives up on a list whose ids repeat or lie too far apart.
    pub fn new(
        ids: &[u64],
        values: impl Iterator<Item = T>,
        absent: T,
        animals: u64,
    ) -> Option<Self> {
        let mut lowest = u64::MAX;
        let mut highest = 0;
        for &id in ids {
            lowest = lowest.min(id);
            highest = highest.max(id);
        }
        let last = highest.checked_sub(lowest).filter(|&it| it < MAX_IDS_AN_ANIMAL * animals)?;
        let mut table = vec![absent; last as usize + 2];
        for (id, value) in ids.iter().zip(values) {
            if std::mem::replace(&mut table[(id - lowest) as usize], value) != absent {
                return None;
            }
        }
        Some(Self { lowest, values: table })
    }

    /// Replaces `found` with the value of each id. The scattered reads have this loop to themselves,
    /// so they overlap.
    pub fn gather(&self, ids: &[u64], found: &mut Vec<T>) {
        let outside = self.values.len() as u64 - 1;
        found.clear();
        found.extend(
            ids.iter().map(|id| self.values[id.wrapping_sub(self.lowest).min(outside) as usize]),
        );
    }
}
