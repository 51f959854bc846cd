//! Outside bots, played by shell commands that print prepared answers.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::thread;
use std::time::Duration;

use persistence::Recording;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use tetris_core::{Config, Game, Input, Key, Piece};

use crate::processes::signal;
use crate::sandbox::{Ran, Sandbox};

const GREETING: &str = "{\"type\":\"info\"}\r\n\n{\"type\":\"chatter\"}\n{\"type\":\"ready\"}\n";

fn suggest(moves: impl IntoIterator<Item = Value>) -> String {
    format!("{}\n", json!({"type": "suggestion", "moves": Value::from_iter(moves)}))
}

fn bot_move(piece: &str, orientation: &str, x: i64, y: i64, spin: &str) -> Value {
    json!({"location": {"type": piece, "orientation": orientation, "x": x, "y": y}, "spin": spin})
}

/// Moves that face north and have no spin.
fn suggestion(moves: &[(&str, i64, i64)]) -> String {
    suggest(moves.iter().map(|&(piece, x, y)| bot_move(piece, "north", x, y, "none")))
}

/// Plays seed 1, or the save that `options` names, with a bot that gives `answers` and `then` goes on.
fn play(sandbox: &Sandbox, answers: &str, then: &str, options: &str) -> Ran {
    sandbox.write("answers", format!("{GREETING}{answers}"));
    let seed = if options.contains("--resume") { "" } else { "--seed 1" };
    let mut command =
        sandbox.command(&format!("tetris run {seed} --bot-think 0 --record r {options}"));
    command.args(["--bot", &format!("cat answers; {then}")]).output().unwrap().into()
}

/// Writes the file `save`, of a game with this board and these first pieces after one step.
fn save(sandbox: &Sandbox, board: &str, queue: &str, inputs: &[Input]) {
    let mut config = Config::default().with_board(board.parse().unwrap());
    config.queue = Piece::parse_queue(queue).unwrap();
    let mut recording = Recording::<Game>::new(config, 1).unwrap();
    recording.step(inputs);
    sandbox.write("save", recording.to_save().unwrap());
}

/// The messages that a bot has copied to the file `heard`.
fn heard(sandbox: &Sandbox) -> Vec<Value> {
    sandbox.read("heard").lines().map(|line| line.parse().unwrap()).collect()
}

fn kinds(messages: &[Value]) -> String {
    let kinds: Vec<_> = messages.iter().map(|message| message["type"].as_str().unwrap()).collect();
    kinds.join(" ")
}

/// Starts a run, and returns once its bot has been sent the game and is about to do `then`.
fn start_in_background(sandbox: &Sandbox, options: &str, then: &str) -> Child {
    sandbox.write("answers", GREETING);
    let mut command = sandbox.command(&format!("tetris run --json {options} --bot"));
    command
        .arg(format!("cat answers; read rules; read start; read suggest; echo asked >&2; {then}"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    child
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

    let heard = heard(&sandbox);
    let expected =
        "rules start suggest suggest play new_piece new_piece suggest play new_piece stop quit";
    assert_eq!(kinds(&heard), expected);
    assert_eq!(heard[1]["queue"], (0..6).map(piece).collect::<Value>());
    assert_eq!(heard[1]["randomizer"], json!({"type": "seven_bag", "bag_state": [piece(6)]}));
    assert_eq!(heard[1]["board"], json!(vec![[(); 10]; 40]));
    assert_eq!(
        [5, 6, 9].map(|index| heard[index]["piece"].as_str().unwrap()),
        [6, 7, 8].map(piece)
    );
}

#[test]
fn the_spin_that_a_bot_asks_for_is_scored_echoed_and_recorded() {
    let sandbox = Sandbox::new();
    // A T gets into the corner by a plain drop, and by a turn that makes a mini.
    save(&sandbox, ".XXXXXXXXX", "T", &[]);
    let ask = |spins: &[&str]| {
        let answer = suggest(spins.iter().map(|spin| bot_move("T", "east", 0, 1, spin)));
        play(&sandbox, &answer, "cat > heard", "--resume save --pieces 1 --json")
    };
    let drop_points = 2 * 19;
    for (spins, points) in [(&["none"][..], 100), (&["mini"], 200), (&["full", "none"], 100)] {
        let result: Value = ask(spins).says(0, "").stdout.parse().unwrap();
        assert_eq!(result["score"], points + drop_points);
        assert_eq!(heard(&sandbox)[3]["move"]["spin"], *spins.last().unwrap());
        assert_eq!(sandbox.json("replay verify r")["digest"], result["digest"]);
    }
    ask(&["full"]).says(1, "not with that spin");
    // A given queue is no bag.
    assert_eq!(heard(&sandbox)[0]["randomizer"], "unknown");
}

#[test]
fn a_bot_that_knows_no_spins_may_use_a_place_that_only_a_spin_reaches() {
    let sandbox = Sandbox::new();
    save(&sandbox, "XX......../X...XXXXXX/XX.XXXXXXX", "TO", &[]);
    let answers = suggest([bot_move("T", "south", 2, 1, "none")]) + &suggestion(&[("O", 5, 0)]);
    play(&sandbox, &answers, "cat > heard", "--resume save --pieces 2").says(0, "less spin");
    let heard = heard(&sandbox);
    assert_eq!(heard[3]["move"]["spin"], "full");
    assert!(kinds(&heard).contains("play new_piece stop start suggest play"));
}

#[test]
fn a_bot_is_not_blamed_for_a_saved_piece_that_was_held_or_has_fallen() {
    let fallen = Key::SoftDrop.tap().repeat(19);
    // The bot asks for the held T, or for a place beyond a wall that the T is too low to cross.
    for (inputs, next) in [(&Key::Hold.tap()[..], "I"), (&fallen, "O")] {
        let sandbox = Sandbox::new();
        save(&sandbox, &["......X..."; 8].join("/"), "TOI", inputs);
        let second = if next == "I" { ("I", 6, 8) } else { ("O", 6, 8) };
        let answers = suggestion(&[("T", 8, 0)]) + &suggestion(&[second]);
        play(&sandbox, &answers, "cat > heard", "--resume save --pieces 2")
            .says(0, "the built-in bot places this one piece");
        let expected = "rules start suggest stop start suggest play new_piece stop quit";
        assert_eq!(kinds(&heard(&sandbox)), expected);
        sandbox.ok("replay verify r");
    }
}

#[test]
fn keys_that_were_down_in_a_save_do_not_move_the_bots_pieces() {
    let sandbox = Sandbox::new();
    save(&sandbox, "..........", "TO", &[Input::Press(Key::Left)]);
    play(&sandbox, &suggestion(&[("T", 8, 0)]), "true", "--resume save --pieces 1").says(0, "");
    assert_eq!(sandbox.json("replay show r")["state"]["keyboard"]["down"], 0);
}

#[test]
fn a_bot_is_sent_no_piece_after_the_end_and_is_not_started_for_an_ended_game() {
    let sandbox = Sandbox::new();
    save(&sandbox, &["....XX...."; 20].join("/"), "O", &[]);
    let lock_out = suggestion(&[("O", 4, 20)]);
    play(&sandbox, &lock_out, "cat > heard", "--resume save --save ended").says(0, "");
    assert_eq!(kinds(&heard(&sandbox)), "rules start suggest play stop quit");

    assert_eq!(sandbox.json("tetris run --resume ended --bot false")["end"], "lock_out");
}

#[test]
fn a_board_that_the_protocol_cannot_describe_is_refused_before_the_bot_starts() {
    let sandbox = Sandbox::new();
    for size in ["--rows 8", "--rows 21", "--cols 9"] {
        play(&sandbox, "", "touch started", size).says(1, "10 columns and 20 rows");
    }
    assert_eq!(sandbox.names("."), ["answers"]);
}

#[test]
fn a_bot_gets_its_timeout_to_quit_and_a_killing_is_reported() {
    let sandbox = Sandbox::new();
    let first = sandbox.ok("tetris deal --seed 1 --count 1");
    let answer = suggestion(&[(first.trim(), 4, 0)]);
    let slow = "cat > heard; exec >&-; sleep 1; echo done > book";
    assert_eq!(play(&sandbox, &answer, slow, "--pieces 1").says(0, "").stderr, "");
    assert_eq!(sandbox.read("book"), "done\n");

    play(&sandbox, &answer, "sleep 9999", "--pieces 1 --bot-timeout 2")
        .says(0, "still running 2s after `quit`, and was killed");
}

#[test]
fn time_for_which_the_run_is_stopped_does_not_count_against_the_bot() {
    let sandbox = Sandbox::new();
    let first = sandbox.ok("tetris deal --seed 1 --count 1");
    let waits = "while [ ! -e answer ]; do sleep 0.05; done; cat answer";
    let child = start_in_background(&sandbox, "--seed 1 --pieces 1 --bot-timeout 2", waits);
    signal(&sandbox, "STOP", &child);
    thread::sleep(Duration::from_secs(3));
    signal(&sandbox, "CONT", &child);
    sandbox.write("draft", suggestion(&[(first.trim(), 4, 0)]));
    std::fs::rename(sandbox.path("draft"), sandbox.path("answer")).unwrap();
    Ran::from(child.wait_with_output().unwrap()).says(0, "");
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
    thread::scope(|scope| {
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
    let child = start_in_background(&sandbox, "--save save --bot-timeout 9999", "sleep 9999");
    signal(&sandbox, "INT", &child);
    assert!(
        Ran::from(child.wait_with_output().unwrap()).says(130, "").stdout.contains("interrupted")
    );
    sandbox.ok("replay verify save");
}

/// As above, the output ends only once all that the bot started has gone.
#[test]
fn no_bot_outlives_a_lost_terminal_or_a_second_ctrl_c() {
    let deaf = "trap '' HUP INT TERM; sleep 9999 & cat > heard; echo told to quit >&2; sleep 9999";
    let sandbox = Sandbox::new();
    let child = start_in_background(&sandbox, "--bot-timeout 9999", deaf);
    signal(&sandbox, "HUP", &child);
    Ran::from(child.wait_with_output().unwrap()).says(129, "was killed");

    let mut child = start_in_background(&sandbox, "--bot-timeout 9999", deaf);
    signal(&sandbox, "INT", &child);
    BufReader::new(child.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    // Two signals that come together count as one.
    thread::sleep(Duration::from_millis(300));
    signal(&sandbox, "INT", &child);
    Ran::from(child.wait_with_output().unwrap()).says(130, "");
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
