//! A sweep that release 0.1.0 left half done, and the tables that it gave for the whole.

use std::fs;

use crate::sandbox::{Sandbox, column};
use crate::sweeps::tables;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/release-0.1.0");
/// The command that began it.
const COMMAND: &str = "savanna --animals 130 --vary species.lion.count=4,12 \
                       --vary species.deer.grazing.bite=0.15,0.00001 --ticks 900 --every 450";

fn fixture(name: &str) -> String {
    fs::read_to_string(format!("{FIXTURES}/{name}")).unwrap()
}

fn half_done(copy: fn(String) -> String) -> Sandbox {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("sweep")).unwrap();
    for name in ["sweep/sweep.json", "sweep/first-half.runs"] {
        sandbox.write(name, copy(fixture(name)));
    }
    sandbox
}

fn as_windows_copies(text: String) -> String {
    format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"))
}

#[test]
fn it_finishes_under_its_own_rules_and_new_columns_stay_empty_for_old_runs() {
    let same_command = format!("{COMMAND} --seeds 1..3 --out sweep");
    for (sandbox, arguments) in [
        (half_done(|text| text), "--out sweep"),
        (half_done(|text| text), &same_command),
        (half_done(as_windows_copies), "--out sweep"),
    ] {
        let ran = sandbox.sweep(arguments).says(0, "under rules 1");
        assert!(ran.stdout.starts_with("12 runs done, 6 of them earlier"), "{ran:?}");
        let [table, series] = tables(&sandbox, "sweep");
        for (now, then) in [(&table, "sweep-table.csv"), (&series, "sweep-series.csv")] {
            let then = fixture(then);
            assert_eq!(now.lines().count(), then.lines().count());
            for (new_row, old_row) in now.lines().zip(then.lines()) {
                assert!(new_row.starts_with(&format!("{old_row},")), "{new_row}\n{old_row}");
            }
        }
        let are_empty: Vec<bool> =
            column(&table, "deer.mean").iter().map(|it| it.is_empty()).collect();
        assert_eq!(are_empty, [true, false].repeat(6));
    }
}

#[test]
fn it_takes_more_seeds_but_no_other_plan() {
    let sandbox = half_done(|text| text);
    let ran = sandbox.sweep(&format!("{COMMAND} --seeds 0..3 --out sweep"));
    assert!(ran.stdout.starts_with("16 runs done, 6 of them earlier"), "{ran:?}");
    let other_rules = format!("eco sweep {COMMAND} --set world.rules=2 --out sweep");
    sandbox.run(&other_rules).says(1, "a different sweep");
}

#[test]
fn a_new_sweep_survives_a_copy_from_windows_too() {
    let sandbox = Sandbox::new();
    sandbox.sweep("classic --animals 50 --seeds 1..2 --ticks 9 --out out");
    sandbox.sweep("--seeds 3 --out out");
    let before = tables(&sandbox, "out");
    for name in sandbox.names("out") {
        let path = format!("out/{name}");
        sandbox.write(&path, as_windows_copies(sandbox.read(&path)));
    }
    assert_eq!(tables(&sandbox, "out"), before);
}
