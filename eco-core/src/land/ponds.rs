//! Ponds, and the way to the nearest.

use std::hint::select_unpredictable;
use std::sync::Arc;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::dice::between;
use crate::geometry::{to_fixed, to_units};
use crate::space::{Space, squared};
use crate::{Field, Point, Scenario, Water};

/// A round pond, shallow enough to wade through.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pond {
    /// Its centre.
    pub centre: Point,
    /// Its radius now, in world units. 0 when it has dried up.
    pub radius: f64,
    /// Its radius when it is full.
    pub full_radius: f64,
}

#[derive(Clone, Copy, Debug)]
struct Basin {
    x: i32,
    y: i32,
    radius: i32,
}

/// One pond somewhere in each plot of a grid, so that the nearest is found without a search.
#[derive(Clone, Debug)]
pub(crate) struct Ponds {
    space: Space,
    basins: Arc<[Basin]>,
    columns: i32,
    rows: i32,
    plot_width: i32,
    plot_height: i32,
    largest_radius: i32,
}

/// The way from an animal to a pond.
pub(crate) struct Route {
    pub offset: (i32, i32),
    pub arrived: bool,
}

/// The numbers of plots from left to right and from top to bottom.
fn plots(field: &Field, water: &Water) -> (i32, i32) {
    let across = (field.width / water.spacing).max(1.0);
    let down = (field.height / water.spacing).max(1.0);
    // Rules 1: each side is rounded alone, so their errors multiply.
    if field.rules == 1 {
        return (across.round() as i32, down.round() as i32);
    }
    // The longer side makes up for the shorter one's rounding, so that ponds follow the area.
    let fewer = across.min(down).round();
    let more = (across * down / fewer).round();
    if across >= down { (more as i32, fewer as i32) } else { (fewer as i32, more as i32) }
}

impl Ponds {
    /// The scenario's ponds, if it has water.
    pub fn new(scenario: &Scenario, seed: u64) -> Option<Self> {
        let water = scenario.water.as_ref()?;
        let (columns, rows) = plots(&scenario.world, water);
        let plot_width = to_fixed(scenario.world.width) / columns;
        let plot_height = to_fixed(scenario.world.height) / rows;
        let largest_radius = to_fixed(water.radius);

        // The first animals are placed from stream 0 of the same seed.
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        random.set_stream(1);
        let mut basins = Vec::new();
        for index in 0..columns * rows {
            let radius = between(random.next_u64(), largest_radius / 2, largest_radius);
            let mut within_plot = |side: i32| {
                let margin = radius.min(side / 2);
                between(random.next_u64(), margin, side - margin)
            };
            let x = index % columns * plot_width + within_plot(plot_width);
            let y = index / columns * plot_height + within_plot(plot_height);
            basins.push(Basin { x, y, radius });
        }
        let space = Space::new(&scenario.world);
        Some(Self {
            space,
            basins: basins.into(),
            columns,
            rows,
            plot_width,
            plot_height,
            largest_radius,
        })
    }

    /// Every shore draws back by the same distance, so small ponds dry up first.
    fn ebb(&self, depth: f64) -> i32 {
        (f64::from(self.largest_radius) * (1.0 - depth)) as i32
    }

    pub fn all(&self, depth: f64) -> impl Iterator<Item = Pond> {
        let ebb = self.ebb(depth);
        self.basins.iter().map(move |basin| Pond {
            centre: Point::from_fixed(basin.x, basin.y),
            radius: to_units((basin.radius - ebb).max(0)),
            full_radius: to_units(basin.radius),
        })
    }

    /// The way to the nearest pond with water in it, of those in the nine plots around a place.
    pub fn nearest(&self, x: i32, y: i32, depth: f64) -> Option<Route> {
        let ebb = self.ebb(depth);
        let columns = self.plots_around(x / self.plot_width, self.columns);
        let mut nearest = (i64::MAX, None);
        for row in self.plots_around(y / self.plot_height, self.rows) {
            for column in columns {
                let basin = &self.basins[row * self.columns as usize + column];
                let squared = squared(self.space.offset((x, y), (basin.x, basin.y)));
                let nearer = (basin.radius > ebb) & (squared < nearest.0);
                // Which pond is nearer is a toss-up, so a branch would mostly be mispredicted.
                nearest = select_unpredictable(nearer, (squared, Some(basin)), nearest);
            }
        }
        let (squared, Some(basin)) = nearest else { return None };
        Some(Route {
            offset: self.space.offset((x, y), (basin.x, basin.y)),
            arrived: squared <= i64::from(basin.radius - ebb).pow(2),
        })
    }

    /// A plot and the two beside it. At a wall one comes twice, which does no harm.
    #[inline]
    fn plots_around(&self, plot: i32, count: i32) -> [usize; 3] {
        let last = count - 1;
        let plot = plot.min(last);
        let (before_first, after_last) = if self.space.wraps() { (last, 0) } else { (0, last) };
        let before = if plot == 0 { before_first } else { plot - 1 };
        let after = if plot == last { after_last } else { plot + 1 };
        [before as usize, plot as usize, after as usize]
    }
}
