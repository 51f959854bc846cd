//! Maps and units on the command line.

use crate::sandbox::{Sandbox, column};

const FIELD: &str =
    "world = { width = 300, height = 100 }\nspecies.deer = { count = 40, size = 5, speed = 50 }\n";

#[test]
fn a_grid_from_a_gis_becomes_part_of_a_scenario() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "cover.asc",
        "\u{feff}NCOLS 3\r\nNROWS 2\r\nCELLSIZE 30\r\n41 11 11\r\n11 11 -9999\r\n",
    );
    sandbox.write("mine.toml", format!("{FIELD}{}", sandbox.ok("eco map cover.asc")));
    let pen = "--set species.deer.starts_in=['value_41'] --set terrain.value_11.blocks=['deer']";
    sandbox.ok(&format!("eco run mine.toml {pen} --seed 1 --ticks 600 --census c"));
    let census = sandbox.read("c");
    for (name, limit) in [("x", 100.0), ("y", 50.0)] {
        let places = column(&census, name).into_iter().map(|it| it.parse::<f64>().unwrap());
        assert!((0.9 * limit..limit).contains(&places.fold(0.0, f64::max)));
    }
    sandbox.run("eco map mine.toml").says(1, "mine.toml: an ESRI ASCII grid starts with a header");
}

#[test]
fn a_plot_shows_the_grass_and_the_unit_of_time_as_text() {
    let sandbox = Sandbox::new();
    let summary =
        sandbox.ok("eco run corridor --set units.time=<Tag> --seed 1 --ticks 60 --plot p.svg");
    assert!(summary.contains("at 1.0 <Tag>"), "{summary}");
    let plot = sandbox.read("p.svg");
    assert!(["time (&lt;Tag&gt;)", ">Grass<", ">browse<"].iter().all(|part| plot.contains(part)));
}

#[test]
fn a_sweep_can_vary_a_map_whose_symbols_differ_only_in_case() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "mine.toml",
        format!("{FIELD}terrain = {{ a.symbol = 'w', b = {{ symbol = 'W', speed = 0.5 }} }}"),
    );
    sandbox.sweep("mine.toml --vary map.rows=['w'],['W'] --seeds 1 --ticks 9 --out o");
    assert_eq!(column(&sandbox.ok("eco collect o"), "map.rows"), ["['W']", "['w']"]);
}
