//! Signals, closed pipes and full disks.

use std::io::{self, BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Duration;

use crate::sandbox::{BINARY, Ran, Sandbox, column};
use crate::sweeps::has_a_run;

const ENDLESS: &str = "eco run herd --animals 50 --ticks 99999999999";

pub fn signal(sandbox: &Sandbox, name: &str, child: &Child) {
    let kill = format!("kill -s {name} {}", child.id());
    assert!(sandbox.program("sh").args(["-c", &kill]).status().unwrap().success());
}

/// Starts a run that writes its table to standard output, and waits until it is under way.
fn start(mut command: Command) -> Child {
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut header = String::new();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut header).unwrap();
    assert!(header.starts_with("tick,"));
    child
}

#[test]
fn a_signalled_run_writes_its_files_and_then_ends_by_that_signal() {
    for (name, number) in [("HUP", 1), ("INT", 2), ("TERM", 15)] {
        let sandbox = Sandbox::new();
        let files = "--csv - --record replay --save save --census census --json";
        let child = start(sandbox.command(&format!("{ENDLESS} {files}")));
        signal(&sandbox, name, &child);
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), None, "a shell stops its loop only for a real signal");
        let ran = Ran::from(output).says(128 + number, "interrupted");

        let result: serde_json::Value = serde_json::from_str(&ran.stderr).unwrap();
        for file in ["replay", "save"] {
            assert_eq!(sandbox.json(&format!("replay verify {file}"))["digest"], result["digest"]);
        }
        assert_eq!(column(&sandbox.read("census"), "id").len(), 50);
    }
}

#[test]
fn under_nohup_a_run_outlives_its_terminal() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.program("nohup");
    command.arg(BINARY).args(ENDLESS.split(' ')).args(["--csv", "-"]).stdin(Stdio::null());
    let mut child = start(command);
    signal(&sandbox, "HUP", &child);
    // Far more rows than a pipe and a buffer hold.
    let rows = BufReader::new(child.stdout.as_mut().unwrap()).lines().take(5000).count();
    signal(&sandbox, "TERM", &child);
    Ran::from(child.wait_with_output().unwrap()).says(128 + 15, "interrupted");
    assert_eq!(rows, 5000);
}

#[test]
fn a_second_ctrl_c_ends_a_run_that_is_stuck_on_a_pipe() {
    let sandbox = Sandbox::new();
    sandbox.shell("mkfifo unread").says(0, "");
    let mut child = start(sandbox.command(&format!("{ENDLESS} --csv - --census unread")));
    while child.try_wait().unwrap().is_none() {
        signal(&sandbox, "INT", &child);
        thread::sleep(Duration::from_millis(100));
    }
    Ran::from(child.wait_with_output().unwrap()).says(128 + 2, "");
}

#[test]
fn a_sigterm_after_a_hang_up_is_not_a_second_one() {
    let sandbox = Sandbox::new();
    sandbox.shell("mkfifo slow").says(0, "");
    let child = start(sandbox.command(&format!("{ENDLESS} --csv - --census slow --save save")));
    for name in ["HUP", "TERM"] {
        signal(&sandbox, name, &child);
        thread::sleep(Duration::from_millis(200));
    }
    let reader = sandbox.program("cat").arg("slow").stdout(Stdio::null()).spawn();
    Ran::from(child.wait_with_output().unwrap()).says(128 + 15, "interrupted");
    reader.unwrap().wait().unwrap();
    sandbox.ok("replay verify save");
}

#[test]
fn a_signalled_sweep_keeps_its_runs_and_ends_by_that_signal() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("eco sweep classic --seeds 1..99999 --out out");
    let child = command.stderr(Stdio::piped()).spawn().unwrap();
    while !has_a_run(&sandbox, "out") {
        thread::sleep(Duration::from_millis(5));
    }
    signal(&sandbox, "HUP", &child);
    Ran::from(child.wait_with_output().unwrap()).says(128 + 1, "sweep --out out` goes on");
    assert!(sandbox.run("eco collect out").stdout.lines().count() > 1);
}

#[test]
fn a_run_stops_when_the_reader_of_its_only_output_leaves() {
    let sandbox = Sandbox::new();
    let ran = sandbox.shell(&format!("\"$0\" {ENDLESS} --csv /dev/stdout | head -1"));
    assert!(ran.stdout.starts_with("tick,") && ran.stderr.is_empty(), "{ran:?}");

    sandbox.shell(
        "\"$0\" eco run classic --seed 1 --ticks 900 --every 1 --csv - --record r | head -1",
    );
    assert_eq!(sandbox.json("replay verify r")["tick"], 900);
}

#[test]
fn closed_pipes_change_neither_the_files_nor_the_verdict() {
    let sandbox = Sandbox::new();
    for (arguments, status) in [
        ("eco run classic --seed 1 --record a --csv /dev/stdout --every 1", 0),
        ("eco run classic --seed 2 --record b --json", 0),
        ("eco sweep classic --seeds 1..2 --ticks 9 --out out", 0),
        ("eco collect out", 0),
        ("eco scenario savanna", 0),
        ("tetris deal --count 1000000000", 0),
        ("tetris run --pieces 9", 0),
        ("replay verify a", 0),
        ("replay show b --json", 0),
        ("replay diff a b", 1),
        ("replay verify missing", 1),
        ("scores list", 0),
        ("saves list", 0),
        ("--help", 0),
    ] {
        let (_, closed) = io::pipe().unwrap();
        let ran =
            sandbox.command(arguments).stdout(closed.try_clone().unwrap()).stderr(closed).status();
        assert_eq!(ran.unwrap().code(), Some(status), "{arguments}");
    }
}

#[test]
fn a_full_disk_leaves_the_old_files_and_costs_no_other() {
    let sandbox = Sandbox::new();
    sandbox.write("save", "old");
    sandbox.write("csv", "old");
    let run = "eco run --ticks 600 --every 1 --save save --csv csv --record replay";
    let ran = sandbox.shell(&format!("ulimit -f 32; exec \"$0\" {run}"));
    ran.says(1, "save: File too large").says(1, "csv: File too large");
    assert_eq!([sandbox.read("save"), sandbox.read("csv")], ["old"; 2]);
    assert_eq!(sandbox.names("."), ["csv", "replay", "save"]);
    sandbox.ok("replay verify replay");
}
