//! `--events`: a row for each birth and death, and for each animal that is added in mid-run.

use std::io::{self, Write};

use eco_core::{Cause, Event, Point, World};

use super::row::Row;

pub struct EventRows {
    species: Vec<String>,
    row: Row,
}

impl EventRows {
    pub const HEADER: &str = "tick,event,id,species,x,y,age,cause,other";

    pub fn of(world: &World) -> Self {
        Self { species: world.scenario().species.keys().cloned().collect(), row: Row::default() }
    }

    /// Writes those of the last tick.
    pub fn write(&mut self, out: &mut impl Write, world: &World) -> io::Result<()> {
        for event in world.events() {
            match *event {
                Event::Added { id, species, position, age, .. } => {
                    self.begin(world, "added", id, species, position, age);
                    self.finish(out, None, None)?;
                }
                Event::Born { id, species, position, parent, .. } => {
                    self.begin(world, "born", id, species, position, 0.0);
                    self.finish(out, None, Some(parent))?;
                }
                Event::Died { id, species, position, age, cause, killer, .. } => {
                    self.begin(world, "died", id, species, position, age);
                    self.finish(out, Some(cause), killer)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn begin(&mut self, world: &World, event: &str, id: u64, species: usize, at: Point, age: f64) {
        self.row.whole(world.tick());
        self.row.text(event);
        self.row.whole(id);
        self.row.text(&self.species[species]);
        for measure in [at.x, at.y, age] {
            self.row.measure(Some(measure));
        }
    }

    fn finish(
        &mut self,
        out: &mut impl Write,
        cause: Option<Cause>,
        other: Option<u64>,
    ) -> io::Result<()> {
        self.row.text(cause.map_or("", Cause::key));
        match other {
            Some(id) => self.row.whole(id),
            None => self.row.text(""),
        }
        self.row.end(out)
    }
}
