//! `--csv`, `--tracks` and `--events`: what goes into each, and when.

use std::io::Write;

use anyhow::Result;
use eco_core::{Sample, World};

use super::census::Census;
use super::earlier_rows::{EarlierRows, RowsBefore};
use super::events::EventRows;
use super::stream::Stream;
use crate::outputs::Output;

/// The files that were asked for.
pub struct TableFiles {
    pub samples: Option<Output>,
    pub tracks: Option<Output>,
    pub events: Option<Output>,
}

pub struct Tables {
    samples: Option<Stream>,
    tracks: Option<(Stream, Census)>,
    events: Option<(Stream, EventRows)>,
    first_tick: u64,
    every: u64,
}

impl Tables {
    pub fn open(files: TableFiles, world: &World, every: u64) -> Result<Self> {
        let first_tick = world.tick();
        let open = |output, header: &str, earlier: &dyn EarlierRows| {
            Stream::open(output, header, (first_tick > 0).then_some(earlier))
        };
        let mut tables = Self { samples: None, tracks: None, events: None, first_tick, every };
        if let Some(output) = files.samples {
            let header = Sample::header(world.scenario()).join(",");
            tables.samples = Some(open(output, &header, &Sample::of(world))?);
        }
        if let Some(output) = files.tracks {
            let census = Census::of(world);
            let header = format!("tick,{}", census.header());
            // The rows of the first tick are written again.
            tables.tracks = Some((open(output, &header, &RowsBefore(first_tick))?, census));
        }
        if let Some(output) = files.events {
            let stream = open(output, EventRows::HEADER, &RowsBefore(first_tick + 1))?;
            tables.events = Some((stream, EventRows::of(world)));
        }
        Ok(tables)
    }

    /// Call it at every tick. Samples are taken at the first, at each multiple of `every`, and at the last.
    pub fn observe(&mut self, world: &World, is_last: bool) {
        let tick = world.tick();
        if let Some((stream, rows)) = &mut self.events {
            stream.add(|out| rows.write(out, world));
        }
        if tick != self.first_tick && !is_last && !tick.is_multiple_of(self.every) {
            return;
        }
        if let Some(stream) = &mut self.samples {
            stream.add(|out| writeln!(out, "{}", Sample::of(world).row().join(",")));
        }
        if let Some((stream, census)) = &mut self.tracks {
            stream.add(|out| census.write_rows(out, &format!("{tick},"), world));
        }
    }

    /// How many of them can take no more rows.
    pub fn failures(&self) -> usize {
        let streams = [
            self.samples.as_ref(),
            self.tracks.as_ref().map(|it| &it.0),
            self.events.as_ref().map(|it| &it.0),
        ];
        streams.into_iter().flatten().filter(|stream| stream.has_failed()).count()
    }

    pub fn finish(self) -> Vec<Result<()>> {
        let streams = [self.samples, self.tracks.map(|it| it.0), self.events.map(|it| it.0)];
        streams.into_iter().flatten().map(Stream::finish).collect()
    }
}
