//! Comparing two values field by field, in their stored form.

use std::collections::BTreeMap;

use rmp::decode::{read_array_len, read_map_len};
use serde::Serialize;

use crate::encoding::{encode, split_first_value};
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
    let mut walk = Walk { path: Vec::new(), found: Vec::new(), root, name_item };
    walk.value(&encode(a)?, &encode(b)?)?;
    Ok(walk.found)
}

enum Part {
    Field(String),
    Index(usize),
}

/// Goes through two encoded values in step, so that a million animals need no tree in memory.
struct Walk<'a> {
    path: Vec<Part>,
    found: Vec<FieldDifference>,
    root: &'a str,
    name_item: NameItem<'a>,
}

impl Walk<'_> {
    /// Compares two values as lists, else as maps that share a key, else as a whole.
    fn value(&mut self, a: &[u8], b: &[u8]) -> Result<()> {
        if a == b {
            return Ok(());
        }
        if let (Some(a), Some(b)) = (as_list(a), as_list(b)) {
            return self.list(a, b);
        }
        let fields = [as_fields(a)?, as_fields(b)?];
        if fields[0].keys.iter().any(|key| fields[1].has(key)) {
            return self.fields(&fields);
        }
        self.report("", [show(a)?, show(b)?]);
        Ok(())
    }

    fn fields(&mut self, [a, b]: &[Fields; 2]) -> Result<()> {
        let only_in_b = b.keys.iter().filter(|key| !a.has(key));
        for key in a.keys.iter().chain(only_in_b) {
            let name = show(key)?.trim_matches('"').into();
            self.inside(Part::Field(name), a.get(key), b.get(key))?;
        }
        Ok(())
    }

    /// Reports the first item that differs, or else a difference in length.
    fn list(&mut self, mut a: List, mut b: List) -> Result<()> {
        for index in 0..a.len.min(b.len) {
            let items = [take_value(&mut a.items)?, take_value(&mut b.items)?];
            if items[0] != items[1] {
                return self.inside(Part::Index(index), items[0], items[1]);
            }
        }
        self.report(".length", [a.len, b.len]);
        Ok(())
    }

    fn inside(&mut self, part: Part, a: &[u8], b: &[u8]) -> Result<()> {
        self.path.push(part);
        self.value(a, b)?;
        self.path.pop();
        Ok(())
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

struct List<'a> {
    len: usize,
    items: &'a [u8],
}

fn as_list(mut value: &[u8]) -> Option<List<'_>> {
    let len = read_array_len(&mut value).ok()? as usize;
    Some(List { len, items: value })
}

/// A map, whose keys and values are still encoded.
#[derive(Default)]
struct Fields<'a> {
    /// In their stored order.
    keys: Vec<&'a [u8]>,
    values: BTreeMap<&'a [u8], &'a [u8]>,
}

impl<'a> Fields<'a> {
    fn has(&self, key: &[u8]) -> bool {
        self.values.contains_key(key)
    }

    /// An option that is not set may be left out, so a missing key counts as nil.
    fn get(&self, key: &[u8]) -> &'a [u8] {
        const NIL: &[u8] = &[0xc0];
        self.values.get(key).copied().unwrap_or(NIL)
    }
}

/// Anything but a map has none.
fn as_fields(mut value: &[u8]) -> Result<Fields<'_>> {
    let mut fields = Fields::default();
    for _ in 0..read_map_len(&mut value).unwrap_or(0) {
        let key = take_value(&mut value)?;
        fields.keys.push(key);
        fields.values.insert(key, take_value(&mut value)?);
    }
    Ok(fields)
}

fn take_value<'a>(bytes: &mut &'a [u8]) -> Result<&'a [u8]> {
    let (value, rest) = split_first_value(bytes)?;
    *bytes = rest;
    Ok(value)
}

fn show(mut value: &[u8]) -> Result<String> {
    Ok(rmpv::decode::read_value(&mut value).map_err(Error::invalid)?.to_string())
}
