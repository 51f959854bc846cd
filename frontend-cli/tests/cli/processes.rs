//! Signals, closed pipes and full disks.

use std::io::{self, BufRead, BufReader};
use std::process::{Child, Stdio};

use crate::sandbox::{BINARY, Ran, Sandbox, column};

pub fn signal(sandbox: &Sandbox, name: &str, child: &Child) {
    let kill = format!("kill -s {name} {}", child.id());
    assert!(sandbox.program("sh").args(["-c", &kill]).status().unwrap().success());
}

#[test]
fn an_interrupted_run_still_writes_its_files() {
    for name in ["INT", "TERM"] {
        let sandbox = Sandbox::new();
        let files =
            "--csv /dev/stdout --every 1 --record replay --save save --census census --json";
        let mut command =
            sandbox.command(&format!("eco run herd --animals 50 --ticks 99999999999 {files}"));
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        assert!(lines.next().unwrap().starts_with("tick,"));
        signal(&sandbox, name, &child);
        let result: serde_json::Value = serde_json::from_str(&lines.last().unwrap()).unwrap();
        assert!(child.wait().unwrap().success());

        assert_eq!(result["end"], "interrupted");
        for file in ["replay", "save"] {
            assert_eq!(sandbox.json(&format!("replay verify {file}"))["digest"], result["digest"]);
        }
        assert_eq!(column(&sandbox.read("census"), "id").len(), 50);
    }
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
    let limited = format!("trap '' XFSZ; ulimit -f 32; exec \"$0\" {run}");
    let ran = Ran::from(sandbox.program("sh").args(["-c", &limited, BINARY]).output().unwrap());
    ran.says(1, "save: File too large").says(1, "csv: File too large");
    assert_eq!([sandbox.read("save"), sandbox.read("csv")], ["old"; 2]);
    assert_eq!(sandbox.names("."), ["csv", "replay", "save"]);
    sandbox.ok("replay verify replay");
}
