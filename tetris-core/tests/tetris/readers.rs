//! Bad text and bad snapshots are refused with their cause, and whatever is accepted plays on.

use proptest::prelude::*;
use serde_json::{Value, json};
use tetris_core::{
    Config, Field, Game, Goal, Input, Opponent, Piece, Snapshot, Versus, VersusSnapshot, perft,
};

use crate::play::*;

/// Uses a game in every way that a frontend or a bot does.
pub fn play_on(mut game: Game, ticks: &[Tick]) {
    for tick in ticks {
        game.step(&inputs(&game, tick));
        _ = (game.digest(), game.ghost(), game.previews(), game.bag(), game.garbage());
    }
    game.step(&Opponent::new(1).inputs(&game));
    assert_eq!(Game::restore(game.snapshot()).map(|game| game.digest()), Ok(game.digest()));
}

/// Plays a field that a reader accepted.
pub fn play_field(field: Field, ticks: &[Tick]) {
    assert_eq!(field.to_string().parse().as_ref(), Ok(&field));
    let config = config(|c| c.rows = 40).with_board(field);
    let game = Game::new(config, 0).unwrap();
    assert_eq!(
        perft(game.board(), &[Piece::T]),
        Ok(game.board().placements(Piece::T).count() as u64)
    );
    play_on(game, ticks);
}

fn leaves(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Object(fields) => fields.values_mut().flat_map(leaves).collect(),
        // A field's hundreds of cells would crowd out the rest.
        Value::Array(items) => items.iter_mut().take(3).flat_map(leaves).collect(),
        leaf => vec![leaf],
    }
}

fn any_leaf() -> impl Strategy<Value = Value> {
    let edges =
        [-129, -128, -1, 127, 255, i32::MIN.into(), i32::MAX.into(), u32::MAX.into(), i64::MAX];
    let words =
        ["X", ".", "I", "O", "T", "east", "south", "mini", "full", "ultra", "goal", "top_out"];
    prop_oneof![
        4 => (0..64).prop_map(Value::from),
        4 => prop::sample::select(edges.to_vec()).prop_map(Value::from),
        4 => prop::sample::select(words.to_vec()).prop_map(Value::from),
        1 => prop::sample::select(vec![json!(u64::MAX), json!(null), json!(true), json!(false)]),
    ]
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_snapshot_that_restores_plays_on(
        config in any_config(),
        ticks in any_ticks(40),
        edits in prop::collection::vec((any::<prop::sample::Index>(), any_leaf()), 40),
    ) {
        let mut stored = serde_json::to_value(Game::new(config, 1).unwrap().snapshot()).unwrap();
        stored["garbage"]["waiting"] = json!([{"rows": 2, "hole": 1}]);
        // Edits that are accepted pile up.
        for (index, leaf) in edits {
            let mut edited = stored.clone();
            **index.get_mut(&mut leaves(&mut edited)) = leaf;
            if let Ok(Ok(game)) = serde_json::from_value(edited.clone()).map(Game::restore) {
                play_on(game, &ticks);
                stored = edited;
            }
        }
    }

    #[test]
    fn a_board_that_parses_plays_on(
        text in "(([.X#it]{4} ?[/\n]){0,64}|([.......XL]{32}/){0,61}|[.X_4#É/\r é@%]{0,20})",
        ticks in any_ticks(20),
    ) {
        if let Ok(field) = text.parse() {
            play_field(field, &ticks);
        }
    }
}

#[test]
fn boards_read_as_people_type_them() {
    let clean: Field = "T.../TTXX".parse().unwrap();
    for typed in ["t.../tt#x", "\u{feff}T...\r\nTTXX\r\n\r\n", " ..../T . . . / T T X X /"] {
        assert_eq!(typed.parse().as_ref(), Ok(&clean), "{typed:?}");
    }
    assert_eq!(
        (clean.to_string(), format!("{clean:#}")),
        ("T.../TTXX".into(), "T...\nTTXX".into())
    );
    assert_eq!("..../....".parse::<Field>().unwrap().to_string(), "....");
    assert_eq!(Piece::parse_queue("t, I o"), Ok(vec![Piece::T, Piece::I, Piece::O]));
    assert_eq!(" Sprint".parse(), Ok(Goal::Sprint));
}

#[test]
fn field_files_of_solution_finder_are_read() {
    let clean: Field = "ZZ.......X/XZZ....XXX".parse().unwrap();
    for file in [
        "2\nZZ_______X\nXZZ____XXX\n",
        "ZZ_______X\nXZZ____XXX",
        "\u{feff}# 100% @ 1/2\r\n 12 # lines\r\n\r\n# XX________\r\nzz_______x # top\r\nXZZ____XXX\r\n",
        "4/ZZ_______X/XZZ____XXX",
        "ZZ_______#\n#ZZ____###",
    ] {
        assert_eq!(file.parse().as_ref(), Ok(&clean), "{file:?}");
    }
    assert_eq!("4\n".parse::<Field>(), EMPTY.parse());
    // With neither a height nor a `_`, there are no comments.
    assert_eq!("# # . .\nX . . .".parse::<Field>(), "XX../X...".parse());
    assert!("X___\n4\nX___".parse::<Field>().is_err());
}

#[test]
fn bad_boards_name_the_cause() {
    let error = |text: &str| text.parse::<Field>().unwrap_err().to_string();
    assert_eq!(error(""), "a board's rows must be from 1 to 60, not 0");
    assert_eq!(error("..."), "a board's columns must be from 4 to 32, not 3");
    assert_eq!(
        error("..../..../....."),
        "row 3 from the top has 5 cells, but the board has 4 columns"
    );
    assert!(error("..?.").starts_with("'?' is not a cell"));
    let tall = setup(&["X..."; 41].join("/"), "");
    assert_eq!(tall.check().unwrap_err().to_string(), "the stack reaches 41 rows, but only 40 fit");
}

#[test]
fn full_rows_of_a_starting_board_clear_without_scoring() {
    let game = game("T.../XXXX/.L../XXXX", "");
    assert_eq!((game.field().to_string(), game.stats().lines), ("T.../.L..".into(), 0));
}

#[test]
fn impossible_snapshots_name_the_cause() {
    let error = |edit: fn(&mut Snapshot)| {
        let mut snapshot = game("....", "O").snapshot();
        edit(&mut snapshot);
        Game::restore(snapshot).unwrap_err().to_string()
    };
    assert!(error(|s| s.field = "XXXX".parse().unwrap()).contains("full row"));
    assert!(error(|s| s.field = [".X.."; 20].join("/").parse().unwrap()).contains("overlaps"));
    assert!(error(|s| s.field = ".....".parse().unwrap()).contains("5 columns"));
    assert!(error(|s| s.stats.level = 0).contains("level"));

    let mut snapshot = Versus::new(Config::default(), 1).unwrap().snapshot();
    snapshot.players[1].tick += 1;
    assert!(Versus::restore(snapshot).is_err());
}

#[test]
fn a_stored_config_may_lack_fields_but_not_have_unknown_ones() {
    assert!(serde_json::from_value::<Config>(json!({"columns": 6})).is_err());
    assert_eq!(
        serde_json::from_value::<Config>(json!({"cols": 6})).unwrap(),
        config(|c| c.cols = 6)
    );
}

#[test]
fn an_option_that_is_not_set_is_not_stored() {
    let stored = serde_json::to_value(Config::default()).unwrap();
    assert!(!stored.as_object().unwrap().values().any(Value::is_null), "{stored}");
}

/// The JSON pointer of every object in `value`.
fn objects(value: &Value, pointer: &str) -> Vec<String> {
    let mut found = Vec::new();
    if let Value::Object(fields) = value {
        found.push(pointer.to_string());
        for (name, field) in fields {
            found.extend(objects(field, &format!("{pointer}/{name}")));
        }
    } else if let Some(first) = value.get(0) {
        found.extend(objects(first, &format!("{pointer}/0")));
    }
    found
}

#[test]
fn a_field_from_a_later_release_is_refused_wherever_it_is() {
    fn check<T: serde::de::DeserializeOwned>(stored: Value, object_count: usize) {
        assert!(serde_json::from_value::<T>(stored.clone()).is_ok());
        let pointers = objects(&stored, "");
        assert_eq!(pointers.len(), object_count, "{pointers:?}");
        for pointer in pointers {
            let mut later = stored.clone();
            later.pointer_mut(&pointer).unwrap()["unheard_of"] = 1.into();
            assert!(serde_json::from_value::<T>(later).is_err(), "{pointer}");
        }
    }
    let game = under_attack(&game(EMPTY, "T"), 1);
    check::<VersusSnapshot>(json!({"players": [game.snapshot(), game.snapshot()]}), 9);
    check::<Input>(json!({"place_with_spin": {"placement": game.ghost(), "spin": "none"}}), 3);
}
