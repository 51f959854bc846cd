//! Maps as people type them, and as a GIS writes them.

use eco_core::{AsciiGrid, Scenario};

use crate::stage::*;

const TWO_SYMBOLS: &str = r#"
    [WORLD]
    Width = 300
    height = 100
    Edges = "Wrap"
    [units]
    energy = "MJ"
    [Species.Deer]
    count = 5
    size = 5
    speed = 9
    starts_in = ["Wood"]
    [terrain]
    Wood = { Symbol = "W" }
    water = { symbol = "w", blocks = ["DEER"] }
    [map]
    ROWS = ["Ww.", '..W']
"#;

fn refusal(changes: &str) -> String {
    changed(Scenario::from_toml(TWO_SYMBOLS).unwrap(), changes).check().unwrap_err().to_string()
}

#[test]
fn only_symbols_and_the_names_of_units_keep_their_letter_case() {
    let mut scenario = Scenario::from_toml(TWO_SYMBOLS).unwrap();
    scenario.check().unwrap();
    assert_eq!(scenario.map.as_ref().unwrap().rows, ["Ww.", "..W"]);
    assert_eq!((scenario.terrain["wood"].symbol, scenario.terrain["water"].symbol), ('W', 'w'));
    assert_eq!(scenario.units.energy.as_deref(), Some("MJ"));

    scenario = changed(
        scenario,
        "Units.Time=Tag; terrain.Rock={SYMBOL='R', blocks=['Deer']}; MAP.rows=['RW']",
    );
    scenario.check().unwrap();
    assert_eq!(scenario.get("units.time").unwrap(), "Tag");
    assert_eq!(scenario.get("terrain.rock.blocks").unwrap(), "[\"deer\"]");
}

#[test]
fn a_bad_map_is_refused_with_the_place_or_the_name() {
    let cases = [
        ("map.rows=['W..', '..']", "ragged at row 2, column 3"),
        ("map.rows=['W..', '.x.']", "'x' at row 2, column 2"),
        ("map.rows=[]", "must have 1 to 2000 rows, not 0"),
        (&format!("map.rows=['{}']", "W".repeat(2001)), "1 to 2000 columns, not 2001"),
        ("map.rows=['..']", "`species.deer.starts_in` names wood, which the map has nowhere"),
        ("species.deer.starts_in=['water']", "names water, which blocks deer"),
        (
            "species.deer.starts_in=['swamp']",
            "swamp` names no terrain; the scenario has: water, wood",
        ),
        ("species.deer.starts_in=[]; map.rows=['w']", "no ground that is open to deer"),
        ("map=off", "needs a `[map]`"),
        ("terrain.water.blocks=['elk']", "elk` names no species"),
        ("terrain.water.symbol=W", "is 'W', which water has too"),
        ("terrain.wood.speed=20", "in the fastest terrain"),
    ];
    for (changes, expected) in cases {
        assert!(refusal(changes).contains(expected), "{changes}: {}", refusal(changes));
    }
}

const GRID: &str =
    "ncols 3\nnrows 2\nxllcorner 5\nyllcorner 6\ncellsize 30\nNODATA_value -1\n7 7 -1\n2.5 7 7\n";

#[test]
fn a_grid_reads_the_same_however_it_was_written() {
    let grid = AsciiGrid::parse(GRID).unwrap();
    assert_eq!(grid.map.rows, ["112", "011"]);
    assert_eq!(Vec::from_iter(grid.terrain.keys()), ["no_data", "value_2_5", "value_7"]);
    let spellings = [
        format!("\u{feff}{}", GRID.replace('\n', "\r\n\r\n")),
        GRID.to_uppercase().replace(' ', "\t "),
        GRID.replace("-1\n2.5", "-1.0 2,5"),
        GRID.replace("cellsize 30", "dx 30\ndy 30").replace("corner", "center"),
        GRID.replace("-1", "nan"),
    ];
    for text in spellings {
        assert_eq!(AsciiGrid::parse(&text).as_ref(), Ok(&grid), "{text}");
    }
}

#[test]
fn a_bad_grid_is_refused_with_its_cause() {
    let heights: Vec<String> = (0..100).map(|height| height.to_string()).collect();
    let cases = [
        (GRID.replace("2.5", "x"), "row 2, column 1: \"x\" is not a number"),
        (GRID.replace("2.5", ""), "2 rows of 3 values, or 6, but there are 5"),
        (format!("{GRID} 7"), "but there are 7"),
        (GRID.replace("ncols 3", "ncols 2001"), "from 1 to 2000, not 2001"),
        (GRID.replace("nrows 2\n", ""), "a header that has `nrows`"),
        (format!("ncols 10 nrows 10 {}", heights.join(" ")), "row 7, column 4: a map may have 63"),
    ];
    for (text, expected) in cases {
        let error = AsciiGrid::parse(&text).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}
