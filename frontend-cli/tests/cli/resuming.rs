//! What `eco run --resume` may change, and what becomes of the run's table.

use crate::sandbox::Sandbox;

fn digest(sandbox: &Sandbox, arguments: &str) -> serde_json::Value {
    sandbox.json(&format!("eco run {arguments}"))["digest"].take()
}

#[test]
fn a_table_goes_on_where_the_save_does() {
    let sandbox = Sandbox::new();
    sandbox.ok("eco run classic --seed 1 --ticks 600 --csv whole.csv");
    sandbox.ok("eco run classic --seed 1 --ticks 240 --csv first.csv --save s");
    let first = sandbox.read("first.csv");
    let from_windows = format!("\u{feff}{}", first.replace('\n', "\r\n"));
    let as_utf16 = from_windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let with_floats = first.replace("\n240,", "\n240.0,");
    for copy in [first.into_bytes(), from_windows.into_bytes(), as_utf16, with_floats.into_bytes()]
    {
        sandbox.write("parts.csv", copy);
        // The second time, the rows after the save are those of this same run again.
        for _ in 0..2 {
            sandbox.ok("eco run --resume s --ticks 600 --csv parts.csv");
            assert_eq!(sandbox.read("parts.csv"), sandbox.read("whole.csv"));
        }
    }
}

#[test]
fn a_table_that_cannot_go_on_is_kept_and_another_runs_is_replaced() {
    let sandbox = Sandbox::new();
    sandbox.ok("eco run classic --seed 1 --ticks 240 --csv first.csv --save s");
    let first = sandbox.read("first.csv");
    let cut_short: String = first.split_inclusive('\n').take(3).collect();
    for unfit in [first.replace(',', ";"), cut_short] {
        sandbox.write("t.csv", &unfit);
        sandbox.run("eco run --resume s --csv t.csv").says(1, "give --csv another file");
        assert_eq!(sandbox.read("t.csv"), unfit);
    }
    for other in ["classic --set species.deer.count=90", "herd --animals 99", "--animals 99"] {
        sandbox.ok(&format!("eco run {other} --seed 2 --ticks 300 --csv t.csv"));
        sandbox.ok("eco run --resume s --ticks 241 --csv t.csv");
        assert_eq!(sandbox.read("t.csv").lines().count(), 3, "{other}");
    }
}

#[test]
fn a_change_may_undo_the_end_of_a_run() {
    let sandbox = Sandbox::new();
    let starved =
        sandbox.json("eco run classic --seed 3 --set species.lion.energy.upkeep=99 --save s");
    assert_eq!(starved["end"], "predators_gone");
    let resumed =
        sandbox.json("eco run --resume s --ticks 700 --set end.when_predators_gone=false");
    assert_eq!(resumed["tick"], 700);

    sandbox.ok("eco run classic --seed 3 --set end.seconds=1 --save s");
    assert_eq!(sandbox.json("eco run --resume s --set end.seconds=2")["tick"], 120);
    sandbox.run("eco run --resume s --set species.deer.speed=9").says(1, "give a later --ticks");
}

#[test]
fn spelling_does_not_show_in_the_digest_under_either_rules() {
    let sandbox = Sandbox::new();
    for rules in [1, 2] {
        sandbox
            .ok(&format!("eco run classic --seed 1 --ticks 9 --set world.rules={rules} --save s"));
        let [a, b] = ["30", "30.0"].map(|it| {
            digest(&sandbox, &format!("--resume s --ticks 99 --set species.deer.speed={it}"))
        });
        assert_eq!(a, b);
    }
}

#[test]
fn replicates_and_new_entries_of_the_schedule_work_and_replay() {
    let sandbox = Sandbox::new();
    sandbox.ok("eco run --animals 300 --seed 1 --ticks 60 --save s");
    let mut digests = Vec::new();
    for change in ["", "--seed 2", "--seed 3", "--set schedule.more={at=2,add.lion=5}"] {
        let reached = digest(&sandbox, &format!("--resume s --ticks 200 --record r {change}"));
        assert_eq!(sandbox.json("replay verify r")["digest"], reached);
        assert!(!digests.contains(&reached), "{change}");
        digests.push(reached);
    }
}

#[test]
fn a_change_that_would_spoil_the_schedule_is_refused_under_either_rules() {
    let sandbox = Sandbox::new();
    let drought = "--set schedule.dry={at=5,weather=\"drought\"}";
    for rules in [1, 2] {
        let start = format!("eco run --animals 99 --set world.rules={rules} {drought} --ticks 9");
        sandbox.run(&format!("{start} --save s")).says(0, "");
        sandbox
            .run("eco run --resume s --ticks 600 --set weather=off")
            .says(1, "`schedule.dry.weather` needs");
    }
}

#[test]
fn a_save_without_a_past_does_not_replace_the_replay_that_led_to_it() {
    let sandbox = Sandbox::new();
    sandbox.ok("eco run classic --seed 1 --ticks 50 --record whole");
    sandbox.ok("replay save whole --at 20 --out s");
    sandbox.ok("eco run --resume s --ticks 99 --record part");
    let resume = "eco run --resume s --save s --record part";
    sandbox.ok(&format!("{resume} --ticks 60"));
    sandbox.run(&format!("{resume} --ticks 99")).says(1, "part holds this game before tick 60");
}
