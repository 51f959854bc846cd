//! The ground on which new animals of one species may be placed.

use std::sync::Arc;

use rand::Rng;

use super::ground::{Ground, TerrainSet};
use super::terrain_map::TerrainMap;
use crate::dice::between;
use crate::geometry::to_fixed;
use crate::space::{Axis, Space};
use crate::{Error, Rect, Scenario};

/// The first and last coordinate on each axis.
#[derive(Clone, Copy, Debug)]
struct Plot {
    x: (i32, i32),
    y: (i32, i32),
}

/// Rectangles that do not overlap, each with the area of all up to it. There is at least one.
#[derive(Clone, Debug)]
pub(crate) struct Plots(Arc<[(Plot, u64)]>);

impl Plots {
    /// The part of `area` that is open to a species, or without one the terrains that it starts in.
    pub fn new(
        scenario: &Scenario,
        ground: Option<&Ground>,
        species: usize,
        area: Option<Rect>,
    ) -> Result<Self, Error> {
        let (name, description) = scenario.species.iter().nth(species).expect("a species' index");
        let half = to_fixed(description.size / 2.0);
        let squeezed = |axis: Axis, wanted: Option<(f64, f64)>| {
            let (low, high) = axis.span(half);
            let inside = |units| to_fixed(units).clamp(low, high);
            wanted.map_or((low, high), |(first, last)| (inside(first), inside(last)))
        };
        let space = Space::new(&scenario.world);
        let whole = Plot {
            x: squeezed(space.x, area.map(|area| (area.min.x, area.max.x))),
            y: squeezed(space.y, area.map(|area| (area.min.y, area.max.y))),
        };
        let Some(ground) = ground else { return Ok(Self([(whole, 1)].into())) };

        let starts_in = &description.starts_in;
        let is_at_home = area.is_none() && !starts_in.is_empty();
        let allowed = if is_at_home {
            Ground::set_of(scenario, |terrain, _| starts_in.contains(terrain))
        } else {
            !ground.blocked[species]
        };
        let plots = Self::within(whole, &ground.map, allowed);
        if !plots.0.is_empty() {
            return Ok(plots);
        }
        Err(if is_at_home {
            let problem = format!(
                "names {}, which the map has nowhere that a {name} fits",
                starts_in.join(" and ")
            );
            Error::key(format!("species.{name}.starts_in"), problem)
        } else {
            let key = if area.is_some() { "area" } else { "map.rows" };
            Error::key(key, format!("has no ground that is open to {name}"))
        })
    }

    /// Each run of allowed cells in a row is one plot.
    fn within(whole: Plot, map: &TerrainMap, allowed: TerrainSet) -> Self {
        let first = map.across.of(whole.x.0);
        let last = map.across.of(whole.x.1);
        let mut plots = Vec::new();
        let mut total = 0;
        let mut are_allowed = Vec::new();
        for row in map.down.of(whole.y.0)..=map.down.of(whole.y.1) {
            let y = clip(whole.y, map.down.start(row), map.down.start(row + 1));
            are_allowed.clear();
            are_allowed
                .extend((first..=last).map(|column| allowed >> map.code(column, row) & 1 != 0));
            let mut column = first;
            for run in are_allowed.chunk_by(bool::eq) {
                let next = column + run.len() as i32;
                if run[0] {
                    let x = clip(whole.x, map.across.start(column), map.across.start(next));
                    total += (x.1 - x.0 + 1) as u64 * (y.1 - y.0 + 1) as u64;
                    plots.push((Plot { x, y }, total));
                }
                column = next;
            }
        }
        Self(plots.into())
    }

    /// Any place with equal chance. The order of the draws is part of the rules.
    pub fn draw(&self, random: &mut impl Rng) -> (i32, i32) {
        let mut index = 0;
        if let [_, .., (_, total)] = self.0[..] {
            let point = ((u128::from(random.next_u64()) * u128::from(total)) >> 64) as u64;
            index = self.0.partition_point(|&(_, up_to)| up_to <= point);
        }
        let (Plot { x, y }, _) = self.0[index];
        (between(random.next_u64(), x.0, x.1), between(random.next_u64(), y.0, y.1))
    }
}

fn clip((first, last): (i32, i32), start: i32, end: i32) -> (i32, i32) {
    (first.max(start), last.min(end - 1))
}
