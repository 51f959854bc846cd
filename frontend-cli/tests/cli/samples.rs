//! `eco sweep --samples`.

use std::fs;

use crate::sandbox::{Sandbox, column};

const TABLE: &str = "species.lion.count,species.deer.speed\n8,30.5\n2,45\n8,30.5\n";
const SWEEP: &str = "classic --samples s.csv --seeds 1,2 --ticks 50";

#[test]
fn rows_run_in_their_order_and_each_reruns_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("s.csv", TABLE);
    sandbox
        .sweep(&format!("{SWEEP} --vary species.lion.speed=50,60 --out o --shard 0/2"))
        .says(0, "3 rows of");
    sandbox.write("s.csv", TABLE.replace("45", "46"));
    sandbox
        .run(&format!("eco sweep {SWEEP} --vary species.lion.speed=50,60 --out o"))
        .says(1, "differs in --samples");
    fs::remove_file(sandbox.path("s.csv")).unwrap();
    sandbox.sweep("--out o");

    let table = sandbox.ok("eco collect o");
    assert!(table.starts_with("species.lion.count,species.deer.speed,species.lion.speed,seed,"));
    assert_eq!(column(&table, "species.lion.count").concat(), "888822228888");
    let set = "--set species.lion.count=2 --set species.deer.speed=45 --set species.lion.speed=60";
    let alone = sandbox.json(&format!("eco run classic {set} --seed 2 --ticks 50"));
    assert_eq!(alone["digest"], column(&table, "digest")[7]);
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let spellings = [
        TABLE.to_string(),
        format!("\u{feff}My design, take 2\r\n\r\n{}", TABLE.to_uppercase().replace('\n', "\r\n\r\n")),
        TABLE.replace(',', ";").replace("30.5", "30,5").replace('\n', ";;\n") + ";;;\n",
        TABLE.replace(',', " \t"),
        // As pandas and NumPy write it.
        ",\"species.lion.count\",\"species.deer.speed\"\n0,8.0,30.5\n1,2.0,45.0\n2,8.0,30.5".into(),
        "# species.lion.count species.deer.speed\n8.0e+00  3.05e+01\n2.0e+00 4.5e+01\n8.0e+00 3.05e+01\n".into(),
    ];
    let tables = spellings.map(|text| {
        let sandbox = Sandbox::new();
        sandbox.write("s.csv", text);
        sandbox.sweep(&format!("{SWEEP} --out o"));
        sandbox.ok("eco collect o")
    });
    assert!(tables.iter().all(|table| *table == tables[0]));
}

#[test]
fn a_bad_table_is_refused_with_its_line_before_anything_runs() {
    let cases = [
        (TABLE.replace("2,45", "2,"), "line 3 has no value for `species.deer.speed`"),
        (TABLE.replace("2,45", "2,4,5"), "line 3 has 3 cells, but the header names 2"),
        (
            TABLE.replace("2,45", "\"1,200\",45"),
            "1,200 for `species.lion.count` may be 1.200 or 1200",
        ),
        (TABLE.replace("2,45", "2.5,45"), "row 2 of --samples"),
        (TABLE.replace("speed", "sped"), "`species.deer.sped`"),
        (TABLE.replace("deer.speed", "lion.count"), "varied twice"),
        (TABLE.replace("speed", "speed,note"), "line 1: the column \"note\" is not a scenario key"),
        (TABLE.replace("2,45", "#N/A,45"), "row 2 of --samples"),
        ("species.deer.speed\n30\n\"\"\n40\n".into(), "line 3 has no value"),
        ("species.deer.sight\n\"1,200\"\n".into(), "may be 1.200 or 1200"),
        ("species.deer.sight;species.deer.count\n30,5;1.000\n".into(), "may be 1.000 or 1000"),
        ("8,30\n2,45\n".into(), "no line names scenario keys"),
        ("species.lion.count\n".into(), "no rows"),
    ];
    for (text, cause) in cases {
        let sandbox = Sandbox::new();
        sandbox.write("s.csv", text);
        sandbox.run(&format!("eco sweep {SWEEP} --out o")).says(1, cause);
        assert_eq!(sandbox.names("."), ["s.csv"]);
    }
}
