//! A row for each animal, for `--census` and `--tracks`.

use std::collections::BTreeSet;
use std::io::{self, Write};

use eco_core::World;

use super::row::Row;

pub struct Census {
    /// Those of every species. Each has a column.
    marks: BTreeSet<String>,
}

impl Census {
    pub fn of(world: &World) -> Self {
        let species = world.scenario().species.values();
        Self { marks: species.flat_map(|it| it.marks.keys().cloned()).collect() }
    }

    pub fn header(&self) -> String {
        let mut names = vec!["id,species,x,y,age,energy,water,speed,sight,captures,activity"];
        names.extend(self.marks.iter().map(String::as_str));
        names.join(",")
    }

    pub fn write(&self, out: &mut impl Write, world: &World) -> io::Result<()> {
        writeln!(out, "{}", self.header())?;
        self.write_rows(out, "", world)
    }

    /// Each row begins with `prefix`.
    pub fn write_rows(&self, out: &mut impl Write, prefix: &str, world: &World) -> io::Result<()> {
        let mut row = Row::default();
        for animal in world.animals() {
            out.write_all(prefix.as_bytes())?;
            row.whole(animal.id);
            row.text(animal.species_name);
            row.measure(Some(animal.position.x));
            row.measure(Some(animal.position.y));
            row.measure(Some(animal.age));
            row.measure(animal.energy);
            row.measure(animal.water);
            row.measure(Some(animal.top_speed));
            row.measure(Some(animal.sight));
            row.whole(animal.captures.into());
            row.text(animal.activity.name());
            for name in &self.marks {
                row.text(&animal.mark(name).map(|value| value.to_string()).unwrap_or_default());
            }
            row.end(out)?;
        }
        Ok(())
    }
}
