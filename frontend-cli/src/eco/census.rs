//! `--census`: a row for each animal. No cell needs quoting.

use std::fmt;
use std::io::Write;

use anyhow::Result;
use eco_core::World;

pub fn write_census(out: &mut impl Write, world: &World) -> Result<()> {
    writeln!(out, "id,species,x,y,age,energy,water,speed,sight,captures,activity")?;
    for animal in world.animals() {
        write!(out, "{},{},", animal.id, animal.species_name)?;
        let measures = [
            Some(animal.position.x),
            Some(animal.position.y),
            Some(animal.age),
            animal.energy,
            animal.water,
            Some(animal.top_speed),
            Some(animal.sight),
        ];
        for measure in measures {
            write!(out, "{},", decimal(measure))?;
        }
        writeln!(out, "{},{}", animal.captures, animal.activity)?;
    }
    Ok(())
}

/// Three decimals of a measure that is never negative, several times quicker than `{:.3}`.
fn decimal(value: Option<f64>) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let Some(value) = value else { return Ok(()) };
        let thousandths = (value * 1000.0 + 0.5) as u64;
        write!(f, "{}.{:03}", thousandths / 1000, thousandths % 1000)
    })
}
