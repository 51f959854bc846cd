//! The flocking example's rules as a plain loop over a grid, as a careful user would write them.

use eco_core::World;

use crate::flocking::example::FLOCKING;

#[derive(Clone, Copy, Default)]
struct Bird {
    position: [f32; 2],
    heading: [f32; 2],
}

#[derive(Clone)]
pub struct PlainFlock {
    side: f32,
    /// Cells along a side. Each is at least as wide as a bird sees.
    cells: usize,
    birds: Vec<Bird>,
    /// The birds cell by cell, so that three cells of a row are one slice.
    sorted: Vec<Bird>,
    starts: Vec<u32>,
}

/// A bird's sums over its neighbours.
#[derive(Default)]
struct Sums {
    count: f32,
    offsets: [f32; 2],
    headings: [f32; 2],
    crowding: [f32; 2],
}

impl PlainFlock {
    pub fn copy_of(world: &World) -> Self {
        let side = world.scenario().world.width;
        let cells = (side / FLOCKING.sight) as usize;
        let birds = world.animals().map(|it| Bird {
            position: [it.position.x as f32, it.position.y as f32],
            heading: [it.heading.x as f32, it.heading.y as f32],
        });
        let birds: Vec<Bird> = birds.collect();
        Self {
            side: side as f32,
            cells,
            sorted: birds.clone(),
            birds,
            starts: vec![0; cells * cells + 1],
        }
    }

    /// The sum of the headings' components, to compare with the world's.
    pub fn checksum(&self) -> f64 {
        self.birds.iter().map(|it| f64::from(it.heading[0].abs() + it.heading[1].abs())).sum()
    }

    pub fn step(&mut self) {
        for bird in &mut self.birds {
            for axis in 0..2 {
                let at = bird.position[axis] + bird.heading[axis];
                let shift = if at < 0.0 {
                    self.side
                } else if at >= self.side {
                    -self.side
                } else {
                    0.0
                };
                bird.position[axis] = at + shift;
            }
        }
        self.sort();
        for row in 0..self.cells {
            for column in 0..self.cells {
                let cell = row * self.cells + column;
                for index in self.starts[cell] as usize..self.starts[cell + 1] as usize {
                    self.birds[index] = self.turned(self.sorted[index], column, row);
                }
            }
        }
    }

    fn sort(&mut self) {
        let cells = self.cells;
        let scale = cells as f32 / self.side;
        let cell_of = |bird: &Bird| {
            let [column, row] = bird.position.map(|at| ((at * scale) as usize).min(cells - 1));
            row * cells + column
        };
        self.starts.fill(0);
        for bird in &self.birds {
            self.starts[cell_of(bird)] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        for bird in &self.birds {
            let start = &mut self.starts[cell_of(bird)];
            *start -= 1;
            self.sorted[*start as usize] = *bird;
        }
    }

    fn turned(&self, bird: Bird, column: usize, row: usize) -> Bird {
        let last = self.cells - 1;
        let [x, y] = bird.position;
        let above = if row == 0 { (last, y + self.side) } else { (row - 1, y) };
        let below = if row == last { (0, y - self.side) } else { (row + 1, y) };
        let mut sums = Sums::default();
        for (row, y) in [above, (row, y), below] {
            self.add(&mut sums, [x, y], row, column.saturating_sub(1), last.min(column + 1));
            if column == 0 {
                self.add(&mut sums, [x + self.side, y], row, last, last);
            } else if column == last {
                self.add(&mut sums, [x - self.side, y], row, 0, 0);
            }
        }
        // It has counted itself, at no distance.
        let others = (sums.count - 1.0).max(1.0);
        let [dx, dy] = [0, 1].map(|axis| {
            let urge = sums.offsets[axis] * FLOCKING.cohesion as f32
                + (sums.headings[axis] - bird.heading[axis]) * FLOCKING.alignment as f32
                - sums.crowding[axis] * FLOCKING.separation as f32;
            bird.heading[axis] + urge / others
        });
        let scale = 1.0 / (dx * dx + dy * dy).sqrt();
        Bird { heading: [dx * scale, dy * scale], ..bird }
    }

    #[inline(always)]
    fn add(&self, sums: &mut Sums, from: [f32; 2], row: usize, first: usize, last: usize) {
        let start = self.starts[row * self.cells + first] as usize;
        let end = self.starts[row * self.cells + last + 1] as usize;
        for other in &self.sorted[start..end] {
            let offset = [other.position[0] - from[0], other.position[1] - from[1]];
            let squared = offset[0] * offset[0] + offset[1] * offset[1];
            // Whether a bird is in sight is a toss-up, so a weight of 0 or 1 beats a branch.
            let seen = f32::from(squared <= FLOCKING.sight.powi(2) as f32);
            let crowds = f32::from(squared <= FLOCKING.too_near.powi(2) as f32);
            sums.count += seen;
            for (axis, offset) in offset.into_iter().enumerate() {
                sums.offsets[axis] += seen * offset;
                sums.headings[axis] += seen * other.heading[axis];
                sums.crowding[axis] += crowds * offset;
            }
        }
    }
}
