//! Reading a map that a GIS has written as an ESRI ASCII grid.

use std::collections::{BTreeMap, HashMap};

use super::{Map, Terrain};
use crate::Error;

/// One for each terrain that a scenario may have. None needs escaping in TOML.
const SYMBOLS: &[u8; Terrain::MAX_COUNT] =
    b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ+";
const HEADER_KEYS: [&str; 10] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
];
/// What marks a cell without data, unless the header names another value.
const USUAL_NO_DATA: f64 = -9999.0;

/// An ESRI ASCII grid of classes, such as land cover, as a scenario's map.
///
/// ```
/// let text = "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 30\n41 41 11\n41 -9999 11\n";
/// let grid = eco_core::AsciiGrid::parse(text)?;
/// assert_eq!(grid.map.rows, ["110", "120"]);
/// assert_eq!(Vec::from_iter(grid.terrain.keys()), ["no_data", "value_11", "value_41"]);
/// assert_eq!(grid.size, Some((90.0, 60.0)));
/// # Ok::<(), eco_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AsciiGrid {
    /// Its cells.
    pub map: Map,
    /// A terrain like open ground for each value, named `value_41` or `no_data`.
    pub terrain: BTreeMap<String, Terrain>,
    /// Its width and height in the grid's own unit, if it gives the size of a cell.
    pub size: Option<(f64, f64)>,
}

fn refusal(problem: String) -> Error {
    Error::Syntax(problem)
}

/// Some locales write a decimal comma.
fn number(word: &str) -> Option<f64> {
    word.parse().or_else(|_| word.replace(',', ".").parse()).ok()
}

impl AsciiGrid {
    /// Reads the text of an `.asc` file.
    ///
    /// # Errors
    /// Names the line or the cell that is wrong, or the limit that the grid is past.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let mut words = text.trim_start_matches('\u{feff}').split_whitespace().peekable();
        let mut header = BTreeMap::new();
        let header_key =
            |word: &str| HEADER_KEYS.into_iter().find(|key| key.eq_ignore_ascii_case(word));
        while let Some(key) = words.peek().and_then(|word| header_key(word)) {
            let value = words.nth(1).and_then(number);
            header.insert(key, value.ok_or_else(|| refusal(format!("`{key}` needs a number")))?);
        }
        let columns = side(&header, "ncols")?;
        let rows = side(&header, "nrows")?;
        let no_data = header.get("nodata_value").copied().unwrap_or(USUAL_NO_DATA);
        let (cells, values) = read_cells(words, columns, rows, no_data)?;

        // Symbols go by value, so that two grids with the same classes get the same.
        let mut order: Vec<usize> = (0..values.len()).collect();
        order.sort_by(|&a, &b| values[a].total_cmp(&values[b]));
        let mut symbols = vec![' '; values.len()];
        let mut terrain = BTreeMap::new();
        for (index, &symbol) in order.into_iter().zip(SYMBOLS) {
            symbols[index] = symbol.into();
            terrain.insert(terrain_name(values[index]), Terrain::new(symbol.into()));
        }
        let row =
            |cells: &[u8]| String::from_iter(cells.iter().map(|&it| symbols[usize::from(it)]));
        let cell = |key| header.get("cellsize").or(header.get(key));
        let size = cell("dx").zip(cell("dy")).map(|(x, y)| (x * columns as f64, y * rows as f64));
        Ok(Self { map: Map::new(cells.chunks(columns).map(row)), terrain, size })
    }
}

fn side(header: &BTreeMap<&str, f64>, key: &str) -> Result<usize, Error> {
    let missing = || refusal(format!("an ESRI ASCII grid starts with a header that has `{key}`"));
    let count = *header.get(key).ok_or_else(missing)?;
    let most = Map::MAX_SIDE;
    if count.fract() != 0.0 || !(1.0..=most as f64).contains(&count) {
        let advice = "resample a larger grid to coarser cells";
        return Err(refusal(format!(
            "`{key}` must be a whole number from 1 to {most}, not {count}; {advice}"
        )));
    }
    Ok(count as usize)
}

/// Each cell as an index of the values that occur. Infinity stands for no data.
fn read_cells<'a>(
    mut words: impl Iterator<Item = &'a str>,
    columns: usize,
    rows: usize,
    no_data: f64,
) -> Result<(Vec<u8>, Vec<f64>), Error> {
    let expected = columns * rows;
    let mut cells = Vec::with_capacity(expected);
    let mut values = Vec::new();
    let mut indices = HashMap::new();
    for word in words.by_ref().take(expected) {
        let place =
            || format!("row {}, column {}", cells.len() / columns + 1, cells.len() % columns + 1);
        let value = number(word)
            .ok_or_else(|| refusal(format!("{}: {word:.20?} is not a number", place())))?;
        // Adding zero turns -0 into 0.
        let value =
            if value == no_data || !value.is_finite() { f64::INFINITY } else { value + 0.0 };
        let index = *indices.entry(value.to_bits()).or_insert(values.len());
        if index == Terrain::MAX_COUNT {
            let advice = "reclassify the grid into fewer classes";
            return Err(refusal(format!(
                "{}: a map may have {index} different values, and this is one more; {advice}",
                place()
            )));
        }
        if index == values.len() {
            values.push(value);
        }
        cells.push(index as u8);
    }
    let found = cells.len() + words.count();
    if found != expected {
        return Err(refusal(format!(
            "the header promises {rows} rows of {columns} values, or {expected}, but there are {found}"
        )));
    }
    Ok((cells, values))
}

fn terrain_name(value: f64) -> String {
    if value.is_finite() {
        format!("value_{}", super::spelling::plain_number(value).replace('.', "_"))
    } else {
        "no_data".into()
    }
}
