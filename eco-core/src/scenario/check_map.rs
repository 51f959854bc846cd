//! The limits on the map, the terrains and the names of units.

use std::collections::BTreeMap;

use super::review::Review;
use super::{Map, Scenario, Terrain};
use crate::Error;
use crate::land::{Ground, Plots};

/// Of a cell, in world units: ten steps of fixed point.
const MIN_CELL: f64 = 0.01;
/// A slower terrain would be a trap, and its strides would be lost in rounding.
const MIN_SPEED: f64 = 0.01;
const MAX_MULTIPLE: f64 = 100.0;
const MAX_UNIT_LETTERS: usize = 32;

impl Scenario {
    /// Whether every animal that the scenario places has ground to stand on.
    pub(super) fn check_map(&self) -> Result<Option<Ground>, Error> {
        let Some(ground) = Ground::new(self)? else { return Ok(None) };
        for (index, (name, species)) in self.species.iter().enumerate() {
            let is_added = self.schedule.values().any(|entry| entry.add.contains_key(name));
            if species.count > 0 || is_added {
                Plots::new(self, Some(&ground), index, None)?;
            }
        }
        Ok(Some(ground))
    }
}

impl Review<'_> {
    pub fn landscape(&mut self) {
        let scenario = self.scenario;
        let most = Terrain::MAX_COUNT;
        let count = scenario.terrain.len();
        let allowed = format_args!("may list at most {most} terrains, not {count}");
        if self.require(count <= most, "terrain", allowed) {
            let mut names_by_symbol = BTreeMap::new();
            for (name, terrain) in &scenario.terrain {
                self.terrain(name, terrain);
                if let Some(other) = names_by_symbol.insert(terrain.symbol, name) {
                    let problem = format!("is {:?}, which {other} has too", terrain.symbol);
                    self.problems.push(Error::key(format!("terrain.{name}.symbol"), problem));
                }
            }
        }
        if let Some(map) = &scenario.map {
            self.map(map);
        }
        let units = &scenario.units;
        self.unit("units.time", &units.time);
        self.unit("units.distance", &units.distance);
        self.unit("units.energy", &units.energy);
    }

    fn terrain(&mut self, name: &str, terrain: &Terrain) {
        self.name("terrain", name);
        let key = |field: &str| format!("terrain.{name}.{field}");
        self.require(!terrain.symbol.is_control(), key("symbol"), "must be a printable character");
        self.within(key("growth"), terrain.growth, 0.0, MAX_MULTIPLE);
        self.within(key("speed"), terrain.speed, MIN_SPEED, MAX_MULTIPLE);
        self.within(key("cover"), terrain.cover, 0.0, MAX_MULTIPLE);
        let known = &self.scenario.species;
        for species in terrain.blocks.iter().filter(|name| !known.contains_key(*name)) {
            let key = format!("{}: {}", key("blocks"), species.escape_debug());
            self.problems.push(Error::unknown(key, "species", known.keys()));
        }
    }

    /// Its shape. Its rows are judged as they are read, by [`Ground::new`].
    fn map(&mut self, map: &Map) {
        let field = &self.scenario.world;
        let sides =
            [("rows", map.rows.len(), field.height), ("columns", map.columns(), field.width)];
        for (what, count, length) in sides {
            let most = Map::MAX_SIDE.min((length / MIN_CELL).max(1.0) as usize);
            let problem = format_args!("must have 1 to {most} {what}, not {count}");
            self.require((1..=most).contains(&count), "map.rows", problem);
        }
    }

    fn unit(&mut self, key: &str, name: &Option<String>) {
        let Some(name) = name else { return };
        let fits = (1..=MAX_UNIT_LETTERS).contains(&name.chars().count());
        let problem = format_args!("must be one line of 1 to {MAX_UNIT_LETTERS} characters");
        self.require(fits && !name.contains(char::is_control), key, problem);
    }

    pub fn starts_in(&mut self, name: &str, terrains: &[String]) {
        let known = &self.scenario.terrain;
        let key = format!("species.{name}.starts_in");
        if !terrains.is_empty()
            && !self.require(self.scenario.map.is_some(), &key, "needs a `[map]`")
        {
            return;
        }
        for wanted in terrains {
            let Some(terrain) = known.get(wanted) else {
                let key = format!("{key}: {}", wanted.escape_debug());
                self.problems.push(Error::unknown(key, "terrain", known.keys()));
                continue;
            };
            let is_open = !terrain.blocks.iter().any(|blocked| blocked == name);
            self.require(is_open, &key, format_args!("names {wanted}, which blocks {name}"));
        }
    }
}
