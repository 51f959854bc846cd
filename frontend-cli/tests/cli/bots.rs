//! Outside bots, played by shell commands that print prepared answers.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::processes::signal;
use crate::sandbox::{Ran, Sandbox};

const GREETING: &str = "{\"type\":\"info\"}\r\n\n{\"type\":\"chatter\"}\n{\"type\":\"ready\"}\n";

fn suggestion(moves: &[(&str, i64, i64)]) -> String {
    let moves = moves.iter().map(|(piece, x, y)| {
        json!({"location": {"type": piece, "orientation": "north", "x": x, "y": y}, "spin": "none"})
    });
    format!("{}\n", json!({"type": "suggestion", "moves": moves.collect::<Value>()}))
}

fn play(sandbox: &Sandbox, answers: &str, then: &str, options: &str) -> Ran {
    sandbox.write("answers", format!("{GREETING}{answers}"));
    let mut command =
        sandbox.command(&format!("tetris run --seed 1 --bot-think 0 --record r {options}"));
    command.args(["--bot", &format!("cat answers; {then}")]).output().unwrap().into()
}

#[test]
fn a_bot_is_told_the_game_holds_and_gets_its_best_legal_move() {
    let sandbox = Sandbox::new();
    let deal = sandbox.ok("tetris deal --seed 1 --count 9");
    let piece = |index: usize| &deal[index..=index];
    let held = suggestion(&[(piece(0), 1, 9), (piece(1), 1, 0), (piece(0), 1, 0)]);
    let answers = [suggestion(&[]), held, suggestion(&[(piece(0), 6, 0)])].concat();
    play(&sandbox, &answers, "cat > heard", "--pieces 2").says(0, "");
    assert_eq!(sandbox.json("replay show r")["state"]["hold"], piece(2));

    let heard: Vec<Value> = sandbox.read("heard").lines().map(|it| it.parse().unwrap()).collect();
    let kinds: Vec<_> = heard.iter().map(|message| message["type"].as_str().unwrap()).collect();
    let expected =
        "rules start suggest suggest play new_piece new_piece suggest play new_piece stop quit";
    assert_eq!(kinds.join(" "), expected);
    assert_eq!(heard[1]["queue"], (0..6).map(piece).collect::<Value>());
    assert_eq!(heard[1]["randomizer"], json!({"type": "seven_bag", "bag_state": [piece(6)]}));
    assert_eq!(heard[1]["board"], json!(vec![[(); 10]; 40]));
    assert_eq!(
        [5, 6, 9].map(|index| heard[index]["piece"].as_str().unwrap()),
        [6, 7, 8].map(piece)
    );
}

/// The run's output ends only once the bot and its background `sleep` have let go of the pipe, so
/// a process left behind would hang this test.
#[test]
fn each_failure_is_named_keeps_the_replay_and_leaves_no_process() {
    let (first, stay) =
        (Sandbox::new().ok("tetris deal --seed 1 --count 1"), "sleep 9999 & sleep 9999");
    let failures = [
        (suggestion(&[(first.trim(), 4, 9)]), stay, "cannot get there and rest"),
        (suggestion(&[("Q", 4, 0)]), stay, "unknown variant `Q`"),
        (suggestion(&[]).repeat(9), stay, "has no move"),
        ("{\"type\":\"suggestion\"}\n".into(), stay, "no list of `moves`"),
        ("{\"type\":\"error\",\"reason\":\"tired\"}\n".into(), stay, "tired"),
        ("thinking...\n".into(), stay, "bad JSON, `thinking...`"),
        (String::new(), "cat /dev/zero", "1 MiB"),
        (String::new(), "exit 3", "exit status: 3"),
        (String::new(), stay, "no `suggestion` in 2s"),
    ];
    std::thread::scope(|scope| {
        for (answers, then, cause) in &failures {
            scope.spawn(move || {
                let sandbox = Sandbox::new();
                play(&sandbox, answers, then, "--bot-timeout 2")
                    .says(1, "seed 1, piece 1")
                    .says(1, cause);
                sandbox.ok("replay verify r");
            });
        }
    });
}

#[test]
fn ctrl_c_ends_a_run_whose_bot_is_silent() {
    let sandbox = Sandbox::new();
    sandbox.write("answers", GREETING);
    let mut command = sandbox.command("tetris run --json --save save --bot-timeout 9999 --bot");
    command.arg("cat answers; read rules; read start; echo started >&2; sleep 9999");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    signal(&sandbox, "INT", &child);
    assert!(
        Ran::from(child.wait_with_output().unwrap()).says(130, "").stdout.contains("interrupted")
    );
    sandbox.ok("replay verify save");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn no_suggestion_panics(
        moves in prop::collection::vec(("[IOTSZJL]", prop_oneof![-130..130i64, 0..10i64], prop_oneof![-130..130i64, 0..2i64]), 1..60),
    ) {
        let moves: Vec<_> = moves.iter().map(|(piece, x, y)| (piece.as_str(), *x, *y)).collect();
        let ran = play(&Sandbox::new(), &suggestion(&moves), "true", "--pieces 1");
        prop_assert!(ran.status == Some(0) || ran.stderr.contains("is illegal"), "{ran:?}");
    }
}
