//! The numbers that animals carry for the user's own rules. They are kept apart, a row for each animal,
//! so that a world without any pays nothing and an animal that moves need not carry them along.

use crate::rules::Rules;

#[derive(Clone, Debug, Default)]
pub(crate) struct Marks {
    /// The most marks that any species has.
    width: usize,
    values: Vec<f64>,
    /// The rows of the dead.
    free: Vec<u32>,
}

impl Marks {
    pub fn new(rules: &Rules) -> Self {
        let width = rules.kinds.iter().map(|kind| kind.first_marks.len()).max().unwrap_or(0);
        Self { width, ..Self::default() }
    }

    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// Gives a new animal's row.
    pub fn add(&mut self, values: &[f64]) -> u32 {
        if self.width == 0 {
            return 0;
        }
        let row = self.free.pop().unwrap_or_else(|| {
            self.values.resize(self.values.len() + self.width, 0.0);
            (self.values.len() / self.width - 1) as u32
        });
        let (used, unused) = self.row_mut(row).split_at_mut(values.len());
        used.copy_from_slice(values);
        unused.fill(0.0);
        row
    }

    pub fn remove(&mut self, row: u32) {
        if self.width > 0 {
            self.free.push(row);
        }
    }

    /// An animal's marks in order of name, and then zeros if its species has fewer than another.
    #[inline]
    pub fn row(&self, row: u32) -> &[f64] {
        &self.values[row as usize * self.width..][..self.width]
    }

    #[inline]
    pub fn row_mut(&mut self, row: u32) -> &mut [f64] {
        &mut self.values[row as usize * self.width..][..self.width]
    }

    /// Takes over the rewritten rows, and empties their list.
    pub fn rewrite(&mut self, rewritten: &mut Rewritten) {
        for (index, row) in rewritten.rows.drain(..).enumerate() {
            let values = &rewritten.values[index * self.width..][..self.width];
            self.row_mut(row).copy_from_slice(values);
        }
        rewritten.values.clear();
    }
}

/// New values for some rows. They wait until every animal has read the old ones.
#[derive(Debug, Default)]
pub(crate) struct Rewritten {
    pub rows: Vec<u32>,
    pub values: Vec<f64>,
}

impl Rewritten {
    pub fn append(&mut self, other: &mut Self) {
        self.rows.append(&mut other.rows);
        self.values.append(&mut other.values);
    }
}
