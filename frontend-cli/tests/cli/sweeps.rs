use std::fs;

use crate::sandbox::{Sandbox, column};

const SWEEP: &str = "eco sweep classic --vary species.lion.energy.upkeep=900,9 \
                     --vary species.deer.count=5,20,100 --seeds 3..4 --ticks 100 --every 40";

fn tables(sandbox: &Sandbox, folder: &str) -> [String; 2] {
    ["", "--series"].map(|series| sandbox.ok(&format!("eco collect {folder} {series}")))
}

#[test]
fn rows_are_sorted_and_each_run_alone_gives_its_digest() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{SWEEP} --out out"));
    let [table, series] = tables(&sandbox, "out");
    let [upkeep, deer, seed, end, digest] =
        ["species.lion.energy.upkeep", "species.deer.count", "seed", "end", "digest"]
            .map(|it| column(&table, it));
    assert_eq!(upkeep, [["9"; 6], ["900"; 6]].concat());
    assert_eq!(deer, ["5", "5", "20", "20", "100", "100"].repeat(2));
    assert_eq!(seed, ["3", "4"].repeat(6));
    assert_eq!((end[0], end[11]), ("time_up", "predators_gone"));
    assert_eq!(column(&series, "tick")[..5], ["0", "40", "80", "100", "0"]);
    for row in 0..12 {
        let set = format!(
            "--set species.lion.energy.upkeep={} --set species.deer.count={}",
            upkeep[row], deer[row]
        );
        let alone =
            sandbox.json(&format!("eco run classic {set} --seed {} --ticks 100", seed[row]));
        assert_eq!(alone["digest"], digest[row]);
    }
}

#[test]
fn shards_threads_and_torn_journals_change_no_byte() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{SWEEP} --out whole --threads 1"));
    for shard in [4, 0, 2, 3] {
        sandbox.ok(&format!("{SWEEP} --out parts --threads 3 --shard {shard}/5"));
    }
    let partial = sandbox.run("eco collect parts").says(1, "3 of 12 runs are missing");
    let first_missing = "--set species.lion.energy.upkeep=9 --set species.deer.count=5 --seed 4";
    assert_eq!(partial.says(1, first_missing).stdout.lines().count(), 1 + 9);

    for name in sandbox.names("parts").iter().filter(|name| name.ends_with(".runs")) {
        let bytes = fs::read(sandbox.path("parts").join(name)).unwrap();
        sandbox.write(&format!("parts/{name}"), &bytes[..bytes.len() - 9]);
    }
    assert!(
        sandbox.ok(&format!("{SWEEP} --out parts")).starts_with("12 runs done, 5 of them earlier")
    );
    assert_eq!(tables(&sandbox, "parts"), tables(&sandbox, "whole"));
}

#[test]
fn a_killed_sweep_goes_on_where_it_stopped() {
    let (sandbox, sweep) = (Sandbox::new(), "eco sweep classic --seeds 1..300 --ticks 600 --out");
    let mut child = sandbox
        .command(&format!("{sweep} killed"))
        .stdout(std::process::Stdio::null())
        .spawn()
        .unwrap();
    let has_a_run = |name: &String| {
        name.ends_with(".runs") && sandbox.read(&format!("killed/{name}")).contains('\n')
    };
    while !sandbox.names("killed").iter().any(has_a_run) && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(!sandbox.ok(&format!("{sweep} killed")).contains(", 0 of them earlier"));
    sandbox.ok(&format!("{sweep} whole"));
    assert_eq!(tables(&sandbox, "killed"), tables(&sandbox, "whole"));
}

#[test]
fn a_bad_or_different_sweep_is_refused_before_anything_runs() {
    let sandbox = Sandbox::new();
    for (more, cause) in [
        ("--vary species.lion.cuont=1,2", "cuont"),
        ("--vary species.lion.speed=1,99999", "`species.lion.speed` must be"),
        ("--vary species.lion.speed=1,1", "different values"),
        ("--vary species.deer.count=7", "varied twice"),
    ] {
        sandbox.run(&format!("{SWEEP} --out out {more}")).says(1, cause);
    }
    assert_eq!(sandbox.names("."), [""; 0]);
    sandbox.ok(&format!("{SWEEP} --out out"));
    sandbox.run(&format!("{SWEEP} --out out --set world.width=900")).says(1, "a different sweep");
}
