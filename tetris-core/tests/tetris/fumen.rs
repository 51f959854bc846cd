//! Fumen is read as people paste it, and written as its editors write it.

use proptest::prelude::*;
use tetris_core::{Field, FumenWriter, Input, Key};

use crate::play::*;
use crate::readers::play_field;

// npm's tetris-fumen 1.1.3 encodes these boards and pages to the same text.
const BOARD: &str = "ILOZTJSX../X.I.L.O.Z./.T.J.S.X.I";
const FUMEN: &str = "v115@HhwhglQpAtwwg0Q4A8BeA8AewhAeglAeQpAeAtBeww?Aeg0AeQ4AeA8AewhJeAgH";
const PAGES: &str = "v115@bhF8NepBJvhGvSBMDBz0AdrA+cA6NAAAA";

#[test]
fn a_board_is_written_and_read() {
    let field: Field = BOARD.parse().unwrap();
    assert_eq!(field.to_fumen().unwrap(), FUMEN);
    let data = &FUMEN[5..];
    for pasted in [
        FUMEN.to_string(),
        format!("  m115@{}\r\n", data.replace('?', "\n")),
        format!("https://example.org/fumen/?D115@{data}#english.js"),
        format!("https://example.org/#?d=d115%40{}&lng=en", data.replace('?', "%3F")),
    ] {
        assert_eq!(pasted.parse().as_ref(), Ok(&field), "{pasted}");
    }
}

#[test]
fn a_game_has_a_page_for_each_piece() {
    let mut game = game("XXXXXX....", "ISZOTJL");
    let mut fumen = FumenWriter::new(game.field()).unwrap();
    for _ in 0..7 {
        game.step(&[Input::Place(game.placements().max_by_key(|&p| (p.y, p)).unwrap())]);
        fumen.record(&game).unwrap();
    }
    assert_eq!(fumen.to_string(), PAGES);
}

#[test]
fn pages_follow_garbage_however_the_locks_fall_into_ticks() {
    let start = edited(&game(EMPTY, ""), |snapshot| {
        snapshot["garbage"]["waiting"] =
            serde_json::json!([{"rows": 2, "hole": 0}, {"rows": 1, "hole": 7}]);
    });
    let pages = |locks_per_tick: usize| {
        let mut game = start.clone();
        let mut fumen = FumenWriter::new(start.field()).unwrap();
        for _ in 0..2 / locks_per_tick {
            tap(&mut game, &[Key::HardDrop; 2][..locks_per_tick]);
            fumen.record(&game).unwrap();
        }
        fumen.to_string()
    };
    assert_eq!(pages(1), pages(2));
    assert_eq!(pages(1), "v115@vhARQJAhzhDeI8AeL8T4AeB8JeVcBvhAAAA");
}

#[test]
fn what_fumen_cannot_hold_or_does_not_say_is_refused() {
    let error = |text: &str| {
        text.parse::<Field>().and_then(|field| field.to_fumen()).unwrap_err().to_string()
    };
    assert!(error("....").contains("10 are needed"));
    assert!(error(&["X........."; 24].join("/")).contains("only 23 fit"));
    assert!(error("v105@7eAA4G").contains("neither v115@ nor v110@"));
    assert!(error(&format!("{FUMEN}\n{FUMEN}")).contains("more than one"));
    assert!(error(&FUMEN[..FUMEN.len() - 1]).contains("cut short"));
    assert!(error("v115@v!AAgH").contains("character"));
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn any_field_survives_the_trip(text in "([.....ILOZTJSX]{10}/){1,23}") {
        let field: Field = text.parse().unwrap();
        prop_assert_eq!(Field::from_fumen(&field.to_fumen().unwrap()), Ok(field));
    }

    #[test]
    fn a_typo_is_refused_or_plays_on(at in 0..PAGES.len(), typo in "[A-Za-z0-9+/%é?]{0,2}", ticks in any_ticks(10)) {
        for fumen in [FUMEN, PAGES] {
            let at = at % fumen.len();
            let text = format!("{}{typo}{}", &fumen[..at], &fumen[at + 1..]);
            let Ok(pages) = Field::fumen_pages(&text) else { continue };
            if let Some(field) = pages.flatten().last() {
                play_field(field, &ticks);
            }
        }
    }
}
