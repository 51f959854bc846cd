use std::collections::HashSet;
use std::fs;

use crate::sandbox::{Sandbox, column};

const SWEEP: &str = "classic --vary species.lion.energy.upkeep=900,9 \
                     --vary species.deer.count=5,20,100 --seeds 3..4 --ticks 100 --every 40";

pub fn tables(sandbox: &Sandbox, folder: &str) -> [String; 2] {
    ["", "--series"].map(|series| sandbox.ok(&format!("eco collect {folder} {series}")))
}

pub fn has_a_run(sandbox: &Sandbox, folder: &str) -> bool {
    let mut journals = sandbox.names(folder).into_iter().filter(|name| name.ends_with(".runs"));
    journals.any(|name| sandbox.read(&format!("{folder}/{name}")).contains('\n'))
}

#[test]
fn rows_are_sorted_and_each_run_alone_gives_its_digest() {
    let sandbox = Sandbox::new();
    sandbox.sweep(&format!("{SWEEP} --out out"));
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
    sandbox.sweep(&format!("{SWEEP} --out whole --threads 1"));
    for shard in [4, 0, 2, 3] {
        sandbox.sweep(&format!("{SWEEP} --out parts --threads 3 --shard {shard}/5"));
    }
    let partial = sandbox.run("eco collect parts").says(1, "3 of 12 runs are missing");
    let first_missing = "--set species.lion.energy.upkeep=9 --set species.deer.count=5 --seed 4";
    assert_eq!(partial.says(1, first_missing).stdout.lines().count(), 1 + 9);

    for name in sandbox.names("parts").iter().filter(|name| name.ends_with(".runs")) {
        let bytes = fs::read(sandbox.path("parts").join(name)).unwrap();
        sandbox.write(&format!("parts/{name}"), &bytes[..bytes.len() - 9]);
    }
    assert!(
        sandbox
            .sweep(&format!("{SWEEP} --out parts"))
            .stdout
            .starts_with("12 runs done, 5 of them earlier")
    );
    assert_eq!(tables(&sandbox, "parts"), tables(&sandbox, "whole"));
}

#[test]
fn a_killed_sweep_goes_on_where_it_stopped() {
    let sandbox = Sandbox::new();
    let sweep = "classic --seeds 1..300 --ticks 600 --out";
    let mut child = sandbox
        .command(&format!("eco sweep {sweep} killed"))
        .stderr(std::process::Stdio::null())
        .stdout(std::process::Stdio::null())
        .spawn()
        .unwrap();
    while !has_a_run(&sandbox, "killed") && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(!sandbox.sweep("--out killed").stdout.contains(", 0 of them earlier"));
    sandbox.sweep(&format!("{sweep} whole"));
    assert_eq!(tables(&sandbox, "killed"), tables(&sandbox, "whole"));
}

#[test]
fn a_bad_or_different_sweep_is_refused_before_anything_runs() {
    let sandbox = Sandbox::new();
    for (more, cause) in [
        ("--vary species.lion.cuont=1,2", "cuont"),
        ("--vary species.lion.speed=1,99999", "`species.lion.speed` must be"),
        ("--vary species.lion.speed=1,1", "different values"),
        ("--vary species.lion.speed=30,30.0", "has 30 twice"),
        ("--vary species.deer.count=7", "varied twice"),
        ("--vary end.seconds=1,2", "no effect beside --ticks"),
        (
            "--vary species.lion.energy={max=90,upkeep=1},{max=99,upkeep=1}",
            "replaces `species.lion.energy`",
        ),
        ("--vary day={seconds=9},{seconds=9.0}", "give the same run"),
        (
            "--vary species.lion.speed=8,9 --set schedule.x={at=0,set=['species.lion.speed=7']}",
            "sets it at once",
        ),
    ] {
        sandbox.run(&format!("eco sweep {SWEEP} --out out {more}")).says(1, cause);
    }
    assert_eq!(sandbox.names("."), [""; 0]);
    sandbox.sweep(&format!("{SWEEP} --out out"));
    sandbox
        .run(&format!("eco sweep {SWEEP} --out out --set world.width=900"))
        .says(1, "a different sweep");
}

#[test]
fn a_varied_value_is_one_more_set_even_when_the_world_is_scaled() {
    let sandbox = Sandbox::new();
    for (scenario, key, values) in [
        ("classic --animals 220", "species.lion.count", "2,4"),
        ("savanna --animals 200 --set species.lion.count=9", "world.rules", "1,2"),
        ("classic", "world.ticks_per_second", "30,60"),
    ] {
        sandbox
            .sweep(&format!("{scenario} --vary {key}={values} --seeds 5 --ticks 120 --out {key}"));
        let [table, _] = tables(&sandbox, key);
        for (value, digest) in values.split(',').zip(column(&table, "digest")) {
            let alone = sandbox
                .json(&format!("eco run {scenario} --set {key}={value} --seed 5 --ticks 120"));
            assert_eq!(alone["digest"], digest, "{key}={value}");
        }
    }
}

#[test]
fn values_read_as_people_write_them_and_are_shown_before_the_runs() {
    let sandbox = Sandbox::new();
    let counts = "--vary species.deer.count=1e3,4.0,08,1_0";
    let odds = "--vary species.lion.hunting.escape.deer=.5";
    let ran =
        sandbox.sweep(&format!("classic {counts} {odds} --seeds 7,1,2,4..5 --ticks 1e1 --out out"));
    ran.says(0, "20 runs")
        .says(0, "species.deer.count: 4, 8, 10, 1000")
        .says(0, "seeds: 1..2,4..5,7");
    let [table, _] = tables(&sandbox, "out");
    assert_eq!(column(&table, "seed")[..5], ["1", "2", "4", "5", "7"]);
    assert!(table.lines().last().unwrap().starts_with("1000,0.5,7,"));

    let mut from_seq = sandbox.command("eco sweep savanna --ticks 1 --out seq");
    from_seq.args(["--seeds", "08\n09\n10\n", "--vary", "water=off, {spacing=600, radius=80}"]);
    assert!(from_seq.output().unwrap().status.success());
    let [table, _] = tables(&sandbox, "seq");
    assert!(
        table.contains("\noff,8,") && table.contains("\n\"{spacing=600, radius=80}\",10,"),
        "{table}"
    );
}

#[test]
fn the_table_tells_of_the_cap_the_means_and_the_extinctions() {
    let sandbox = Sandbox::new();
    let varied = "--vary world.max_animals=22,9999 --vary species.lion.energy.upkeep=0,50";
    let undying = "--set end.when_predators_gone=false --set species.lion.hunting.escape.deer=1";
    sandbox.sweep(&format!("classic {varied} {undying} --seeds 1 --ticks 900 --every 1 --out out"));
    let table = sandbox.run("eco collect out").says(0, "cap was reached in 2 runs").stdout;
    assert_eq!(column(&table, "reached_cap"), ["true", "true", "false", "false"]);
    assert_eq!(column(&table, "deer.extinct_at"), [""; 4]);
    // 200 points last four seconds at 50 a second.
    let extinctions = column(&table, "lion.extinct_at");
    assert_eq!(extinctions[0], "");
    assert!((extinctions[1].parse::<f64>().unwrap() - 4.0).abs() < 0.02, "{extinctions:?}");

    let series = sandbox.run("eco collect out --series").stdout;
    let deer: f64 =
        column(&series, "deer")[3 * 901..].iter().map(|it| it.parse::<f64>().unwrap()).sum();
    let mean: f64 = column(&table, "deer.mean")[3].parse().unwrap();
    assert!((mean - deer / 901.0).abs() < 1e-4);
}

#[test]
fn a_sweep_ends_at_the_scenarios_time_limit_and_takes_more_seeds() {
    let sandbox = Sandbox::new();
    let sweep = "classic --vary end.seconds=1,2";
    sandbox.sweep(&format!("{sweep} --seeds 3..4 --out grown"));
    let more = sandbox.sweep(&format!("{sweep} --seeds 1..5 --out grown"));
    assert!(more.stdout.starts_with("10 runs done, 4 of them earlier"));
    sandbox.sweep("--seeds 9 --out grown");
    sandbox.sweep(&format!("{sweep} --seeds 1..5,9 --out whole"));
    let [table, series] = tables(&sandbox, "grown");
    assert_eq!(column(&table, "tick"), [["60"; 6], ["120"; 6]].concat());
    assert_eq!([table, series], tables(&sandbox, "whole"));

    sandbox
        .run("eco sweep classic --set end.seconds=off --seeds 1 --out x")
        .says(1, "give --ticks");
    sandbox.run("eco sweep --out x").says(1, "no sweep is in x");
}

#[test]
fn a_sweep_from_a_save_needs_only_its_folder_and_each_row_replays() {
    let sandbox = Sandbox::new();
    sandbox.ok("eco run --animals 300 --seed 1 --ticks 100 --save settled");
    let key = "species.deer.sight";
    sandbox.sweep(&format!(
        "--resume settled --vary {key}=20,30 --seeds 1..2 --ticks 400 --out out --shard 0/2"
    ));
    fs::rename(sandbox.path("settled"), sandbox.path("moved")).unwrap();
    sandbox.sweep("--out out");

    let [table, series] = tables(&sandbox, "out");
    assert_eq!(column(&series, "tick")[..2], ["100", "120"]);
    let digests = column(&table, "digest");
    assert_eq!(digests.iter().collect::<HashSet<_>>().len(), 4);
    for (row, digest) in digests.into_iter().enumerate() {
        let options = format!(
            "--seed {} --set {key}={}",
            column(&table, "seed")[row],
            column(&table, key)[row]
        );
        sandbox.ok(&format!("eco run --resume moved {options} --ticks 400 --record r"));
        assert_eq!(sandbox.json("replay verify r")["digest"], digest);
    }
}

#[test]
fn a_plan_from_a_newer_release_says_so() {
    let sandbox = Sandbox::new();
    sandbox.sweep("classic --seeds 1 --ticks 1 --out out");
    let plan = sandbox.read("out/sweep.json");
    for (old, new) in [("\"rules_version\": 2", "\"rules_version\": 99"), ("\"end\"", "\"map\"")] {
        sandbox.write("out/sweep.json", plan.replace(old, new));
        sandbox.run("eco sweep --out out").says(1, "written by a newer release");
    }
}

#[test]
fn journals_from_another_folder_bring_their_seeds_or_are_reported() {
    let sandbox = Sandbox::new();
    for options in
        ["1..2 --ticks 9 --out ours", "3 --ticks 9 --out more", "4..5 --ticks 8 --out other"]
    {
        sandbox.sweep(&format!("classic --seeds {options}"));
    }
    for folder in ["more", "other"] {
        for name in sandbox.names(folder).iter().filter(|name| name.ends_with(".runs")) {
            sandbox.write(&format!("ours/{name}"), sandbox.read(&format!("{folder}/{name}")));
        }
    }
    let table =
        sandbox.run("eco collect ours").says(0, "2 lines of the journals are left out").stdout;
    assert_eq!(column(&table, "seed"), ["1", "2", "3"]);
    sandbox.run("eco sweep classic --ticks 8 --out ours").says(1, "differs in --ticks");
}
