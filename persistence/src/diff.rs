//! Where two games part. States are compared in their stored form, so this serves any game.

use rmp::decode::{read_array_len, read_map_len};
use rmpv::Value;
use serde::Serialize;

use crate::error::{Error, Result};
use crate::recording::Recording;
use crate::simulation::Simulation;

/// How two games differ.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The first tick at which they are known to differ.
    pub tick: u64,
    /// The last tick before it at which they are known to agree.
    pub last_match: Option<u64>,
    /// The tick at which the fields were read, in each game.
    pub field_ticks: [u64; 2],
    /// Each field that differs. Of a list, only the first item that does.
    pub fields: Vec<FieldDifference>,
}

/// One value that differs between two games.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FieldDifference {
    /// Its place in the snapshot, such as `animals.x[17]`.
    pub path: String,
    /// The animal, cell or other item that it belongs to, if the game names it.
    pub item: Option<String>,
    /// Its value in each game.
    pub values: [String; 2],
}

/// Finds where two games first differ, or gives `None` if they never do.
///
/// Recordings that stand before their last tick, as replays do when opened, are played side by
/// side. Two that stand at their ends, as saves do, are compared as they are, and the digests that
/// each recorded on its own machine tell when they parted.
pub fn diff<S: Simulation>(
    a: &mut Recording<S>,
    b: &mut Recording<S>,
) -> Result<Option<Difference>> {
    if a.game().tick() == a.last_tick() && b.game().tick() == b.last_tick() {
        return diff_saves(a, b);
    }
    let mut tick = a.game().tick().max(b.game().tick());
    a.seek(tick).map_err(|error| error.in_file("the first file"))?;
    b.seek(tick).map_err(|error| error.in_file("the second file"))?;
    let mut last_match = None;
    let mut fields = differing_fields(a.game(), b.game())?;
    while fields.is_empty() {
        let lengths = [a.last_tick(), b.last_tick()];
        if lengths == [tick; 2] {
            return Ok(None);
        }
        (last_match, tick) = (Some(tick), tick + 1);
        if lengths.iter().any(|&last| last < tick) {
            fields.push(field("last tick", lengths));
            break;
        }
        fields = compare("inputs", &a.inputs_at(tick - 1), &b.inputs_at(tick - 1), &|_, _| None)?;
        a.advance().map_err(|error| error.in_file("the first file"))?;
        b.advance().map_err(|error| error.in_file("the second file"))?;
        // Equal states with equal inputs stay equal, or `advance` finds out at the next digest.
        if !fields.is_empty() {
            fields.extend(differing_fields(a.game(), b.game())?);
        }
    }
    Ok(Some(Difference {
        tick,
        last_match,
        field_ticks: [a.game().tick(), b.game().tick()],
        fields,
    }))
}

fn diff_saves<S: Simulation>(a: &Recording<S>, b: &Recording<S>) -> Result<Option<Difference>> {
    let fields = differing_fields(a.game(), b.game())?;
    let field_ticks = [a.game().tick(), b.game().tick()];
    let (mut last_match, mut tick) = (None, field_ticks[0].min(field_ticks[1]));
    for &(at, digest) in &a.log.checks {
        match b.log.digest_at(at) {
            Some(other) if other != digest => {
                tick = at;
                break;
            }
            Some(_) if at < tick => last_match = Some(at),
            _ => {}
        }
    }
    Ok((!fields.is_empty()).then_some(Difference { tick, last_match, field_ticks, fields }))
}

fn differing_fields<S: Simulation>(a: &S, b: &S) -> Result<Vec<FieldDifference>> {
    let name_item = |field: &str, indices: &[usize]| a.name_item(field, indices);
    let mut fields = compare("", &a.snapshot(), &b.snapshot(), &name_item)?;
    if fields.is_empty() && a.digest() != b.digest() {
        fields.push(field("digest", [a, b].map(|game| format!("{:016x}", game.digest()))));
    }
    Ok(fields)
}

fn field(path: &str, values: [impl ToString; 2]) -> FieldDifference {
    FieldDifference { path: path.into(), item: None, values: values.map(|value| value.to_string()) }
}

type NameItem<'a> = &'a dyn Fn(&str, &[usize]) -> Option<String>;

fn compare<T: Serialize>(root: &str, a: &T, b: &T, name: NameItem) -> Result<Vec<FieldDifference>> {
    let [a, b] = [a, b].map(|value| rmp_serde::to_vec_named(value).map_err(Error::invalid));
    let (a, b) = (a?, b?);
    let mut walk = Walk { rest: [&a, &b], path: Vec::new(), found: Vec::new(), root, name };
    if a != b {
        walk.value()?;
    }
    Ok(walk.found)
}

enum Part {
    Field(String),
    Index(usize),
}

/// Reads two MessagePack values in step, so that a million animals need no tree in memory.
struct Walk<'a> {
    rest: [&'a [u8]; 2],
    path: Vec<Part>,
    found: Vec<FieldDifference>,
    root: &'a str,
    name: NameItem<'a>,
}

impl Walk<'_> {
    fn value(&mut self) -> Result<()> {
        let start = self.rest;
        if let [Ok(a), Ok(b)] = self.rest.each_mut().map(read_array_len) {
            return self.list([a as usize, b as usize]);
        }
        self.rest = start;
        let known = self.found.len();
        if let [Ok(a), Ok(b)] = self.rest.each_mut().map(read_map_len)
            && a == b
            && self.fields(a)?
        {
            return Ok(());
        }
        self.rest = start;
        self.found.truncate(known);
        let values = [self.read(0)?, self.read(1)?];
        if values[0] != values[1] {
            self.report("", values);
        }
        Ok(())
    }

    /// Compares two maps field by field, or gives `false` on finding that their keys differ.
    fn fields(&mut self, count: u32) -> Result<bool> {
        for _ in 0..count {
            let key = self.read(0)?;
            if key != self.read(1)? {
                return Ok(false);
            }
            self.inside(Part::Field(key.as_str().map_or_else(|| key.to_string(), Into::into)))?;
        }
        Ok(true)
    }

    fn list(&mut self, lengths: [usize; 2]) -> Result<()> {
        let (known, mut index) = (self.found.len(), 0);
        while index < lengths[0].min(lengths[1]) && self.found.len() == known {
            self.inside(Part::Index(index))?;
            index += 1;
        }
        if lengths[0] != lengths[1] && self.found.len() == known {
            self.report(".length", lengths);
        }
        (0..2)
            .try_for_each(|side| (index..lengths[side]).try_for_each(|_| self.read(side).map(drop)))
    }

    fn inside(&mut self, part: Part) -> Result<()> {
        self.path.push(part);
        self.value()?;
        self.path.pop();
        Ok(())
    }

    fn read(&mut self, side: usize) -> Result<Value> {
        rmpv::decode::read_value(&mut self.rest[side]).map_err(Error::invalid)
    }

    fn report(&mut self, suffix: &str, values: [impl ToString; 2]) {
        let (mut path, mut names, mut indices) = (self.root.to_owned(), Vec::new(), Vec::new());
        for part in &self.path {
            match part {
                Part::Field(name) => {
                    path += &format!(".{name}");
                    names.push(name.as_str());
                }
                Part::Index(index) => {
                    path += &format!("[{index}]");
                    indices.push(*index);
                }
            }
        }
        let item = (self.name)(&names.join("."), &indices);
        self.found.push(FieldDifference {
            item,
            ..field((path + suffix).trim_start_matches('.'), values)
        });
    }
}
