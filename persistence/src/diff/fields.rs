//! Comparing two values field by field, in their stored form.

use rmp::decode::{read_array_len, read_map_len};
use rmpv::Value;
use serde::Serialize;

use crate::encoding::encode;
use crate::error::{Error, Result};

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

impl FieldDifference {
    pub(super) fn new(path: &str, values: [impl ToString; 2]) -> Self {
        Self { path: path.into(), item: None, values: values.map(|value| value.to_string()) }
    }
}

/// As [`Simulation::name_item`](crate::Simulation::name_item).
type NameItem<'a> = &'a dyn Fn(&str, &[usize]) -> Option<String>;

/// The fields in which two values differ, with `root` in front of their paths.
pub(super) fn compare<T: Serialize>(
    root: &str,
    a: &T,
    b: &T,
    name_item: NameItem,
) -> Result<Vec<FieldDifference>> {
    let a = encode(a)?;
    let b = encode(b)?;
    let mut walk = Walk { rest: [&a, &b], path: Vec::new(), found: Vec::new(), root, name_item };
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
    name_item: NameItem<'a>,
}

impl Walk<'_> {
    /// Compares the next value as two lists, else as two maps with the same keys, else as a whole.
    fn value(&mut self) -> Result<()> {
        let start = self.rest;
        let found_before = self.found.len();
        if let [Ok(a), Ok(b)] = self.rest.each_mut().map(read_array_len) {
            return self.list([a as usize, b as usize]);
        }

        self.rest = start;
        if let [Ok(a), Ok(b)] = self.rest.each_mut().map(read_map_len)
            && a == b
            && self.fields(a)?
        {
            return Ok(());
        }

        self.rest = start;
        self.found.truncate(found_before);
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
            let name = match key.as_str() {
                Some(name) => name.into(),
                None => key.to_string(),
            };
            self.inside(Part::Field(name))?;
        }
        Ok(true)
    }

    /// Reports the first item that differs, or else a difference in length.
    fn list(&mut self, lengths: [usize; 2]) -> Result<()> {
        let found_before = self.found.len();
        let mut compared = 0;
        while compared < lengths[0].min(lengths[1]) && self.found.len() == found_before {
            self.inside(Part::Index(compared))?;
            compared += 1;
        }
        if lengths[0] != lengths[1] && self.found.len() == found_before {
            self.report(".length", lengths);
        }
        for (side, length) in lengths.into_iter().enumerate() {
            for _ in compared..length {
                self.read(side)?;
            }
        }
        Ok(())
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
        let mut path = self.root.to_owned();
        let mut names = Vec::new();
        let mut indices = Vec::new();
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
        path += suffix;
        let mut difference = FieldDifference::new(path.trim_start_matches('.'), values);
        difference.item = (self.name_item)(&names.join("."), &indices);
        self.found.push(difference);
    }
}
