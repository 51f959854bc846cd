use persistence::{
    Error, Leaderboard, MemoryStore, Recording, decode_text, read_player_txt, write_player_txt,
};
use proptest::prelude::*;
use tetris_core::{Config, Game, Key};

use crate::toy::seeded;

const RECORD: &str = "玩家一\n900\nPlayer Two\n1000\n007\n80\n007\n80\n";
const PLAYER: &str = "4 4 50 60 25 1 0 1 473 6 52 玩家一 12345 0 0 0 0 0 0 0 0 1 2 3 0 4 5 6 0 ";

fn refusal<T>(result: persistence::Result<T>) -> String {
    result.err().unwrap().to_string()
}

#[test]
fn a_record_reads_the_same_however_it_was_saved_and_only_once() {
    let untidy = format!("\u{feff}\r\n{}", RECORD.trim_end().replace('\n', " \r\n\r\n\t"));
    let files = [
        (RECORD.as_bytes().to_vec(), None),
        (RECORD.replace('\n', "\r").into_bytes(), None),
        (untidy.encode_utf16().flat_map(u16::to_be_bytes).collect(), None),
        (untidy.into_bytes(), Some("gbk")),
        (encoding_rs::GBK.encode(RECORD).0.to_vec(), Some("GBK")),
    ];
    for (bytes, label) in files {
        let store = MemoryStore::default();
        let text = decode_text(&bytes, label).unwrap();
        let board = Leaderboard::new(&store);
        assert_eq!([(); 2].map(|()| board.import(&text).unwrap()), [4, 0]);
        let ranked = "Player Two\n1000\n玩家一\n900\n007\n80\n007\n80\n";
        assert_eq!(board.list().unwrap().to_record_txt(), ranked);
    }
    let unnamed = decode_text(&encoding_rs::GBK.encode(RECORD).0, None);
    assert!(matches!(unnamed, Err(Error::Encoding { encoding: "UTF-8" })));
}

#[test]
fn a_bad_record_names_its_line_and_imports_nothing() {
    let store = MemoryStore::default();
    let board = Leaderboard::new(&store);
    let negative = "line 5: the score after a name must be a whole number, 0 or more, not \"-5\"";
    assert_eq!(refusal(board.import("A\r\n1\r\n\r\nB\r\n-5")), negative);
    assert!(refusal(board.import("A\n1\nB\n\n")).starts_with("line 3: the file ends here"));
    assert!(board.list().unwrap().entries.is_empty());
}

#[test]
fn a_player_file_survives_import_saving_and_export() {
    let text = PLAYER.replace(' ', "\n");
    let (name, imported) = read_player_txt(&text, 1).unwrap();
    let resumed = Recording::<Game>::from_bytes(&imported.to_save().unwrap()).unwrap();
    let game = resumed.game();
    let stats = resumed.game().stats();
    assert_eq!(game.field().to_string(), "IOT./SZJ.");
    assert_eq!((game.config().level, stats.level, stats.lines, stats.score), (4, 6, 52, 12345));
    assert!(!resumed.is_unassisted());
    assert_eq!(write_player_txt(&name, &resumed).unwrap(), text);
}

#[test]
fn a_bad_player_file_names_its_line() {
    for (old, new, cause) in [
        ("4 4", "4 99", "line 2: the number of columns must be a whole number, from 4 to 32"),
        ("6 0 ", "8 0", "line 28: cell 15 of 16 must be"),
        ("6 0 ", "6", "line 28: the file ends here, without cell 16 of 16"),
        ("6 0 ", "6 0 0", "line 30: a board of 4 by 4 has no more cells"),
    ] {
        let refusal = refusal(read_player_txt(&PLAYER.replace(old, new).replace(' ', "\n"), 1));
        assert!(refusal.starts_with(cause), "{refusal}");
    }
}

#[test]
fn export_writes_garbage_as_1_and_refuses_cells_above_the_board() {
    let on = |board: &str| {
        let mut config = Config::default().with_board(board.parse().unwrap());
        config.rows = 4;
        write_player_txt("A\nB", &Recording::new(config, 1).unwrap())
    };
    let text = on("XL..").unwrap();
    assert!(text.contains("\nA B\n") && text.ends_with("1\n7\n0\n0\n"), "{text}");
    assert!(refusal(on("X.../X.../X.../X.../X...")).contains("above the visible rows"));
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn whatever_player_file_loads_also_plays(
        line in 0..29usize,
        value in "[0-9]|[0-9]{1,21}|4294967295|18446744073709551615|\\PC{0,3}",
    ) {
        let mut values: Vec<&str> = PLAYER.split(' ').collect();
        values[line] = &value;
        if let Ok((_, mut recording)) = read_player_txt(&values.join("\n"), 1) {
            super::play(&mut recording, 1, 20);
            recording.step(&Key::HardDrop.tap());
            Recording::<Game>::from_bytes(&recording.to_replay()?)?.verify()?;
        }
    }
}
