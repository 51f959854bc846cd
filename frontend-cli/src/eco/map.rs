//! `sameseed eco map`: a GIS's grid as part of a scenario file.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use eco_core::AsciiGrid;
use persistence::decode_text;

use crate::terminal::results;

/// The largest grid fits with 30 characters for each value.
const MAX_MEBIBYTES: u64 = 128;

pub fn print_map(path: &Path) -> Result<()> {
    let grid = read_grid(path).with_context(|| path.display().to_string())?;
    let mut out = results();
    let rows = &grid.map.rows;
    writeln!(
        out,
        "# {} x {} cells, which are stretched over the world.",
        rows[0].len(),
        rows.len()
    )?;
    if let Some((width, height)) = grid.size {
        writeln!(
            out,
            "# In the grid's own unit, that is a width of {width} and a height of {height}."
        )?;
    }
    writeln!(out, "# Rename the terrains, and give each its blocks, growth, speed and cover.")?;
    for (name, terrain) in &grid.terrain {
        writeln!(out, "\n[terrain.{name}]\nsymbol = \"{}\"", terrain.symbol)?;
    }
    writeln!(out, "\n[map]\nrows = [")?;
    for row in rows {
        writeln!(out, "    \"{row}\",")?;
    }
    writeln!(out, "]")?;
    Ok(out.flush()?)
}

fn read_grid(path: &Path) -> Result<AsciiGrid> {
    let mut bytes = Vec::new();
    let most = MAX_MEBIBYTES << 20;
    File::open(path)?.take(most + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= most,
        "a grid may hold at most {MAX_MEBIBYTES} MiB; resample it to coarser cells"
    );
    Ok(AsciiGrid::parse(&decode_text(&bytes, None)?)?)
}
